//===- Scripts.h - The parts that scripts share ---------------------------===//

#ifndef MISFOLD_GENERATORS_RECIPES_SCRIPTS_H
#define MISFOLD_GENERATORS_RECIPES_SCRIPTS_H

#include "generators/recipes/StepRule.h"

namespace misfold {

/// A script, or the options of a pass; nothing where the step is not right.
using Drawn = std::optional<std::string>;

/// selecting(), with `%name` in place of `%op`.
std::string selectingAs(StringRef name, Operation *op);

/// A script that selects `op`, and applies to it a transform op that gives
/// `results` handles. `text` follows "transform.structured." and names `%op`.
std::string transforming(Operation *op, const Twine &text,
                         unsigned results = 1);

/// The same, for a transform op whose own analysis decides whether it applies.
/// If that says no, the script does nothing.
std::string attempting(Operation *op, const Twine &text, unsigned results = 1);

/// Whether `op` is a pad with a dynamic size that may fold to a constant. A
/// known bug then takes that attribute for a value and writes into it, which
/// damages the context for all later cases.
bool mayHideStaticSize(Operation *op);

/// " {a, b = 1}" of the entries that are not empty; nothing if all are.
std::string attributes(ArrayRef<std::string> entries);

/// Each of `words` with `percent`, and otherwise an empty string.
SmallVector<std::string> someOf(Choices &draw, ArrayRef<StringRef> words,
                                unsigned percent);

/// One of the ops of this kind that `accept` takes; null if there is none.
template <typename Op>
Op pickOp(Situation &s, function_ref<bool(Op)> accept = nullptr) {
  SmallVector<Op> found = s.ops<Op>(accept);
  return found.empty() ? Op() : s.draw.pick(found);
}

/// The parts of scheduleSteps().
ArrayRef<StepRule> tilingRules();
ArrayRef<StepRule> paddingRules();
ArrayRef<StepRule> vectorizingRules();
ArrayRef<StepRule> bufferizingRules();

} // namespace misfold

#endif // MISFOLD_GENERATORS_RECIPES_SCRIPTS_H
