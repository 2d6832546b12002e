//===- Solver.h - Values that meet conditions, by Z3 ----------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_SOLVER_H
#define MISFOLD_GENERATORS_INPUTS_SOLVER_H

#include "generators/inputs/Problem.h"

namespace misfold {

/// Its effort is limited by counts and not by time, so that it gives the same
/// answers on every machine. Z3 is started only when it is first needed.
class Solver {
public:
  explicit Solver(ArrayRef<Variable> variables);
  ~Solver();

  /// Changes those of `values` that are not fixed until `conditions` hold. If
  /// it finds no way to, it leaves them and returns false.
  bool solve(ArrayRef<Term> conditions, Shape &values,
             const std::vector<bool> &isFixed);

  /// Whether it has stopped searching, and only checks.
  bool isSpent() const;

private:
  struct Engine;

  ArrayRef<Variable> variables;
  std::unique_ptr<Engine> engine;
  size_t numConditions = 0;
  int givenUp = 0;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_SOLVER_H
