//===- Problem.h - The conditions that a function puts on its inputs ------===//

#ifndef MISFOLD_GENERATORS_INPUTS_PROBLEM_H
#define MISFOLD_GENERATORS_INPUTS_PROBLEM_H

#include "generators/inputs/Term.h"

namespace misfold {

/// An integer for the solver to choose, in the range [least, most].
struct Variable {
  /// Sampler assigns variables in the order of their roles.
  enum class Role : uint8_t {
    /// An i1 argument.
    Flag,
    /// Any other scalar integer argument, or an element of a short list such as
    /// a shape.
    Scalar,
    /// A dynamic size of an argument.
    Size,
    /// The lower and upper bound of a tensor's elements. A Most variable always
    /// directly follows its Least variable in Problem::variables.
    Least,
    Most,
    /// A value that the program computes in a way that no rule models.
    Unknown,
  };

  Role role;
  int64_t least, most;
};

struct Problem {
  std::vector<Variable> variables;
  /// Conditions that must hold, or the program has undefined behaviour.
  Terms requirements;
  /// Conditions to meet if possible. Without them the program may be undefined,
  /// or do too little to be a good test.
  Terms wishes;
  /// The conditions that the program branches on, so that different input sets
  /// can take different sides.
  Terms branches;
  /// The dynamic sizes of tensors and memrefs, and the trip counts of loops.
  Terms extents;
  /// The number of elements of each shaped value, and of iterations of each
  /// loop nest. The largest estimates the cost of an evaluation.
  Terms volumes;
  /// The program may have a loop or recursion whose length is not in `extents`,
  /// such as an `scf.while`.
  bool hasUnboundedLoop = false;

  Term addVariable(Variable::Role role, int64_t least, int64_t most) {
    variables.push_back({role, least, most});
    return Term::variable(variables.size() - 1);
  }
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_PROBLEM_H
