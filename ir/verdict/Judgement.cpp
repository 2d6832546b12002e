//===- Judgement.cpp - Verdicts, and who is to blame for them -------------===//

#include "ir/verdict/Judgement.h"

namespace misfold {

std::string Culprit::str() const {
  return pass + (pattern.empty() ? "" : " / " + pattern) +
         (op.empty() ? "" : " on " + op);
}

/// A pattern or transform on linalg's structured ops usually serves all of
/// them, so one bug in it would otherwise get a signature for each op.
static bool isSharedByStructuredOps(const Culprit &culprit) {
  StringRef op = culprit.op;
  return op.consume_front("linalg.") &&
         !llvm::is_contained({"pack", "unpack", "softmax", "index", "yield"},
                             op) &&
         culprit.pattern != foldRewrite && culprit.pattern != unnamedPattern;
}

BugSignature Judgement::signature() const {
  if (!isFinding(verdict))
    return {};
  BugSignature signature{
      verdict, culprit.pattern.empty() ? culprit.pass : culprit.pattern,
      isSharedByStructuredOps(culprit) ? "linalg.*" : culprit.op};
  if (!culprit.code.empty() && !culprit.op.empty())
    signature.rewrite = culprit.code;
  if (signature.needsPass())
    signature.pass = culprit.pass;
  return signature;
}

json::Value toJSON(const Judgement &judgement) {
  return json::Object{
      {"verdict", nameOf(judgement.verdict)},
      {"reason", jsonText(judgement.reason)},
      {"step", judgement.culprit.step},
      {"pass", jsonText(judgement.culprit.pass)},
      {"pattern", jsonText(judgement.culprit.pattern)},
      {"op", jsonText(judgement.culprit.op)},
      {"code", judgement.culprit.code},
      {"in_lowering", judgement.culprit.isInLowering},
      {"input_set", judgement.inputSet},
      {"only_undefined", judgement.onlyUndefined},
      {"unchanged", judgement.isUnchanged},
      {"has_run_recipe", judgement.hasRunRecipe},
      {"upstream", judgement.isUpstream},
      {"in_baseline", judgement.isInBaseline},
      {"cause", int(judgement.cause)},
      {"invalid_op", jsonText(judgement.invalidOp)},
      {"launches", judgement.launches},
      {"matrices", judgement.hasUsedMatrices},
      {"symptom", judgement.symptom},
      {"elements", judgement.elements},
      {"features", json::Array(llvm::map_range(judgement.features, jsonText))},
      {"before", jsonText(judgement.before)},
      {"after", jsonText(judgement.after)}};
}

bool fromJSON(const json::Value &value, Judgement &judgement, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::string verdict;
  if (!fields || !fields.map("verdict", verdict) || !parseVerdict(verdict))
    return false;
  judgement.verdict = *parseVerdict(verdict);
  std::vector<std::string> features;
  if (!fields.map("features", features))
    return false;
  judgement.features = {features.begin(), features.end()};
  int cause = 0;
  if (!fields.map("cause", cause))
    return false;
  judgement.cause = Cause(cause);
  return fields.map("reason", judgement.reason) &&
         fields.map("step", judgement.culprit.step) &&
         fields.map("pass", judgement.culprit.pass) &&
         fields.map("pattern", judgement.culprit.pattern) &&
         fields.map("op", judgement.culprit.op) &&
         fields.map("code", judgement.culprit.code) &&
         fields.map("in_lowering", judgement.culprit.isInLowering) &&
         fields.map("input_set", judgement.inputSet) &&
         fields.map("only_undefined", judgement.onlyUndefined) &&
         fields.map("unchanged", judgement.isUnchanged) &&
         fields.map("has_run_recipe", judgement.hasRunRecipe) &&
         fields.map("upstream", judgement.isUpstream) &&
         fields.map("in_baseline", judgement.isInBaseline) &&
         fields.map("invalid_op", judgement.invalidOp) &&
         fields.map("launches", judgement.launches) &&
         fields.mapOptional("matrices", judgement.hasUsedMatrices) &&
         fields.map("symptom", judgement.symptom) &&
         fields.map("elements", judgement.elements) &&
         fields.map("before", judgement.before) &&
         fields.map("after", judgement.after);
}

} // namespace misfold
