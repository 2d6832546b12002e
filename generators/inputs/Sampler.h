//===- Sampler.h - Varied solutions of a problem --------------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_SAMPLER_H
#define MISFOLD_GENERATORS_INPUTS_SAMPLER_H

#include "generators/engine/Choices.h"
#include "generators/inputs/Solver.h"

namespace misfold {

/// What one solution should be like, as far as the problem allows.
struct Preferences {
  /// Sizes are from 2 up to this, or else all 1.
  int64_t largestSize = 7;
  /// A bit for each flag and each branch, which says the way it goes.
  uint64_t sides = 0;
  /// Whether the elements of tensors may be negative.
  bool isSigned = false;
  /// Whether sizes are alike, which suits an op that has no rule.
  bool isUniform = false;
};

class Sampler {
public:
  /// Leaves out each requirement that contradicts the earlier ones. If it is
  /// real, the evaluator will stop there and say why.
  explicit Sampler(const Problem &problem);

  /// Finds new values for all variables.
  void draw(const Preferences &preferences, Random &random);
  /// Gives `variable` this value, if that breaks no condition and changes no
  /// extent.
  bool tryValue(size_t variable, int64_t value);

  int64_t valueOf(const Term &term) const;
  bool isConstrained(const Term &variable) const {
    return isMentioned[variable.position()];
  }
  int64_t largestVolume() const;

private:
  void add(const Term &condition);
  void keepFirst(size_t count);
  Terms tiedTo(SmallVector<size_t> variables) const;
  bool meet(ArrayRef<Term> more);

  void addAsFarAsPossible(ArrayRef<Term> more);
  void fix(size_t variable, int64_t preferred, Random &random);
  void widen(size_t least, size_t most, bool isSigned);

  const Problem &problem;
  Solver solver;
  /// These hold for `values`. The first `numLasting` are in every draw.
  Terms conditions;
  size_t numLasting;
  /// The variables of each condition, and the conditions of each variable.
  std::vector<SmallVector<size_t>> variablesOf, conditionsOf;
  Shape values;
  std::vector<bool> isFixed, isMentioned;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_SAMPLER_H
