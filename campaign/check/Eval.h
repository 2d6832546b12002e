//===- Eval.h - A whole run of misfold eval -------------------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_EVAL_H
#define MISFOLD_CAMPAIGN_CHECK_EVAL_H

#include "campaign/CommandStatus.h"
#include "campaign/check/ParseChunk.h"
#include "oracles/evaluator/Checks.h"
#include "oracles/evaluator/Evaluator.h"

namespace misfold {

struct EvalOptions {
  std::string file;
  Selection selection;
  Profile profile;
  /// The tool that parses the user's own ops, and the flags that give those ops
  /// a meaning.
  Toolchain toolchain;
};

/// What the evaluator has computed for one function.
struct Evaluation {
  mlir::FunctionOpInterface function;
  Tensors inputs;
  Outcome outcome;
  /// The function's `check.expect_*` ops, each with its line.
  std::vector<std::pair<Check, int>> checks;

  /// The outputs that follow the results, such as globals. Only these have
  /// names.
  ArrayRef<Tensor> effects() const {
    return ArrayRef(outcome.outputs).drop_while([](const Tensor &output) {
      return output.name.empty();
    });
  }
};

struct EvalResult {
  /// The formatted Evaluation of each function.
  std::vector<std::string> texts;
  /// Why some chunks could not be parsed.
  std::vector<std::string> errors;
  CommandStatus status;
};

/// An Evaluation points into IR that lives in a worker, so `format` runs there.
using FormatEvaluation = function_ref<std::string(Evaluation)>;

Expected<EvalResult> evaluateFile(const EvalOptions &options,
                                  FormatEvaluation format);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_EVAL_H
