//===- Judgement.cpp - Verdicts, and who is to blame for them -------------===//

#include "ir/verdict/Judgement.h"

namespace misfold {

static std::string rootedAt(const std::string &op) {
  return op.empty() ? "" : " on " + op;
}

std::string Culprit::str() const {
  return pass + (pattern.empty() ? "" : " / " + pattern) + rootedAt(op);
}

/// One pattern or transform serves all of linalg's structured ops, and its bug
/// would otherwise fill a bucket for each.
static bool isSharedByStructuredOps(const Culprit &culprit) {
  StringRef op = culprit.op;
  return op.consume_front("linalg.") &&
         !llvm::is_contained({"pack", "unpack", "softmax", "index", "yield"},
                             op) &&
         culprit.pattern != "fold" && culprit.pattern != "unnamed pattern";
}

static bool isNameless(const Culprit &culprit) {
  return culprit.pattern == "unnamed pattern" ||
         (culprit.pattern == "fold" && culprit.op.empty());
}

std::string Judgement::signature() const {
  if (!isFinding(verdict))
    return "";
  return nameOf(verdict) + std::string(" ") +
         (culprit.pattern.empty() ? culprit.pass : culprit.pattern) +
         rootedAt(isSharedByStructuredOps(culprit) ? "linalg.*" : culprit.op) +
         (isNameless(culprit) ? " in " + culprit.pass : "");
}

std::string Judgement::bucket() const {
  return signature() + (isUpstream ? " (upstream)" : "");
}

StringRef withoutPass(StringRef signature) {
  return signature.rsplit(" in ").first;
}

json::Value toJSON(const Judgement &judgement) {
  return json::Object{
      {"verdict", nameOf(judgement.verdict)},
      {"reason", jsonText(judgement.reason)},
      {"step", judgement.culprit.step},
      {"pass", jsonText(judgement.culprit.pass)},
      {"pattern", jsonText(judgement.culprit.pattern)},
      {"op", jsonText(judgement.culprit.op)},
      {"in_lowering", judgement.culprit.isInLowering},
      {"input_set", judgement.inputSet},
      {"only_undefined", judgement.onlyUndefined},
      {"unchanged", judgement.isUnchanged},
      {"has_run_recipe", judgement.hasRunRecipe},
      {"upstream", judgement.isUpstream},
      {"launches", judgement.launches},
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
  return fields.map("reason", judgement.reason) &&
         fields.map("step", judgement.culprit.step) &&
         fields.map("pass", judgement.culprit.pass) &&
         fields.map("pattern", judgement.culprit.pattern) &&
         fields.map("op", judgement.culprit.op) &&
         fields.map("in_lowering", judgement.culprit.isInLowering) &&
         fields.map("input_set", judgement.inputSet) &&
         fields.map("only_undefined", judgement.onlyUndefined) &&
         fields.map("unchanged", judgement.isUnchanged) &&
         fields.map("has_run_recipe", judgement.hasRunRecipe) &&
         fields.map("upstream", judgement.isUpstream) &&
         fields.map("launches", judgement.launches) &&
         fields.map("symptom", judgement.symptom) &&
         fields.map("elements", judgement.elements) &&
         fields.map("before", judgement.before) &&
         fields.map("after", judgement.after);
}

} // namespace misfold
