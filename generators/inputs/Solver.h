//===- Solver.h - Solve conditions on Terms with Z3 -----------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_SOLVER_H
#define MISFOLD_GENERATORS_INPUTS_SOLVER_H

#include "generators/inputs/Problem.h"

namespace misfold {

/// A wrapper around Z3. Its effort is limited by operation counts rather than
/// time, so that it gives the same answers on every machine. Z3 is initialized
/// only when the current values first fail a condition.
class Solver {
public:
  explicit Solver(ArrayRef<Variable> variables);
  ~Solver();

  /// Changes the `values` that are not marked in `isFixed` so that all
  /// `conditions` hold. If it finds no solution, it leaves `values` unchanged
  /// and returns false.
  bool solve(ArrayRef<Term> conditions, Shape &values,
             const std::vector<bool> &isFixed);

  /// Whether the total budget is used up. After that, solve() only checks
  /// whether the current values already satisfy the conditions.
  bool isOutOfBudget() const;

private:
  struct Engine;

  ArrayRef<Variable> variables;
  std::unique_ptr<Engine> engine;
  size_t numConditions = 0;
  int numUnknown = 0;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_SOLVER_H
