//===- CheckResult.cpp - One function's verdict on one target -------------===//

#include "campaign/check/CheckResult.h"

namespace misfold {

Status CheckResult::status() const {
  if (judgement.isUpstream)
    return Status::Upstream;
  return !knownAs.empty() && variant.empty()
             ? Status::Known
             : excuseOf(judgement).value_or(Status::New);
}

std::string CheckResult::place() const {
  std::string place = file;
  if (function != "main" && line > 0)
    place += ":" + std::to_string(line);
  if (function != "main" && !function.empty())
    place += ": @" + function;
  return place;
}

std::vector<CheckResult> resultsOf(const CheckedCode &checked,
                                   const ChunkCheck &check,
                                   const PassRun &run) {
  std::vector<CheckResult> results;
  for (auto [target, judgement] : llvm::zip(check.targets, checked.judgements))
    results.push_back({run.chunks.front().path, checked.tested.line,
                       checked.tested.name, run.passes.passes,
                       target->name().str(), target->device().str(),
                       judgement});
  return results;
}

json::Value toJSON(const CheckResult &result) {
  return json::Object{{"file", llvm::toHex(result.file)},
                      {"line", result.line},
                      {"function", jsonText(result.function)},
                      {"passes", jsonText(result.passes)},
                      {"target", result.target},
                      {"device", result.device},
                      {"judgement", result.judgement},
                      {"known_as", jsonText(result.knownAs)},
                      {"variant", jsonText(result.variant)}};
}

bool fromJSON(const json::Value &value, CheckResult &result, json::Path path) {
  json::ObjectMapper fields(value, path);
  if (!fields || !fields.map("file", result.file))
    return false;
  result.file = llvm::fromHex(result.file);
  return fields.map("line", result.line) &&
         fields.map("function", result.function) &&
         fields.map("passes", result.passes) &&
         fields.map("target", result.target) &&
         fields.map("device", result.device) &&
         fields.map("judgement", result.judgement) &&
         fields.map("known_as", result.knownAs) &&
         fields.map("variant", result.variant);
}

std::string noFunction(StringRef path, const Selection &selection) {
  const std::string &name = selection.function;
  return path.str() + ":1: there is no function " +
         (name.empty() ? "with a body" : "@" + name);
}

CommandStatus explainDeath(const CaseFile &chunk, const Death &death) {
  bool isParsers = death.phase == Phase::Read;
  return {isParsers ? Exit::BadInput : Exit::HarnessFailed,
          formatv("{0}:{1}: {2} {3}", chunk.path, chunk.firstLine,
                  isParsers ? "MLIR's parser or verifier" : "misfold",
                  death.description)};
}

} // namespace misfold
