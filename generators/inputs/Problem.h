//===- Problem.h - What a function asks of its inputs ---------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_PROBLEM_H
#define MISFOLD_GENERATORS_INPUTS_PROBLEM_H

#include "generators/inputs/Term.h"

namespace misfold {

struct Variable {
  /// Variables are given their values in this order.
  enum class Role : uint8_t {
    /// An i1 argument.
    Flag,
    /// Another integer argument, or an element of a short tensor.
    Scalar,
    /// A dynamic size of an argument.
    Size,
    /// The ends of the range that a tensor's elements lie in. They are
    /// made one after the other.
    Least,
    Most,
    /// What the program computes in a way that no rule follows.
    Unknown,
  };

  Role role;
  int64_t least, most;
};

struct Problem {
  std::vector<Variable> variables;
  /// What the program needs in order to be defined.
  Terms requirements;
  /// What it would be dull, or might be undefined, without.
  Terms wishes;
  /// The conditions that it branches on.
  Terms branches;
  /// The sizes of its arrays and the trip counts of its loops.
  Terms extents;
  /// The elements of each array and the points of each nest of loops.
  Terms volumes;
  /// It has a loop or a recursion whose length is none of the extents.
  bool mayRunOn = false;

  Term addVariable(Variable::Role role, int64_t least, int64_t most) {
    variables.push_back({role, least, most});
    return Term::variable(variables.size() - 1);
  }
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_PROBLEM_H
