//===- Finding.cpp - A reduced failure, and its status --------------------===//

#include "campaign/triage/Finding.h"

#include "support/process/Subprocess.h"

#include "backends/Targets.h"
#include "llvm/Support/xxhash.h"

namespace misfold {

std::optional<Status> parseStatus(StringRef name) {
  const auto *found = llvm::find(statusNames, name);
  if (found == statusNames.end())
    return std::nullopt;
  return Status(found - statusNames.begin());
}

std::string testsFolder(StringRef workdir) {
  return workdir.rtrim('/').str() + "/findings";
}

std::string Finding::fileIn(StringRef workdir) const {
  return test.empty() ? knownAs : testsFolder(workdir) + "/" + fileName();
}

std::string Finding::key() const {
  return judgement.bucket() + (variant.empty() ? "" : " with " + variant);
}

std::string Finding::id() const {
  return llvm::utohexstr(
      llvm::xxh3_64bits(formerKey.empty() ? key() : formerKey) >> 40,
      /*LowerCase=*/true, /*Width=*/6);
}

std::string Finding::fileName() const {
  const Culprit &culprit = judgement.culprit;
  std::string title = culprit.pattern.empty() ? culprit.pass : culprit.pattern;

  // A title such as "fold" or a pass name is too vague without the op.
  if (llvm::none_of(title, llvm::isUpper))
    title += " " + culprit.op;
  title += " " + variant;

  std::string name = id();
  bool startsWord = true;
  for (char c : llvm::convertToSnakeFromCamelCase(title)) {
    if (llvm::isAlnum(c))
      name += (startsWord ? "-" : "") + std::string(1, c);
    startsWord = !llvm::isAlnum(c);
  }
  return name.substr(0, 72) + ".mlir";
}

StringRef programOf(const Finding &finding) {
  StringRef text = finding.reproducer;
  while ((text = text.ltrim()).starts_with("//"))
    text = text.split('\n').second;
  return text;
}

StringRef upstreamSuffixOf(const Finding &finding) {
  const TargetEntry *entry = findTarget(finding.target);
  return entry && !finding.upstreamTest.empty() ? entry->target.testSuffix()
                                                : "";
}

std::string commandOf(const Finding &finding, StringRef path) {
  SmallVector<StringRef> parts;
  StringRef(finding.command).ltrim().split(parts, " %s");
  return llvm::join(parts, " " + shellCommand(path.str()));
}

json::Value toJSON(const Relative &relative) {
  return json::Object{
      {"bucket", jsonText(relative.bucket)},
      {"features", json::Array(llvm::map_range(relative.features, jsonText))}};
}

bool fromJSON(const json::Value &value, Relative &relative, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::vector<std::string> features;
  bool isRead = fields && fields.map("bucket", relative.bucket) &&
                fields.map("features", features);
  relative.features = {features.begin(), features.end()};
  return isRead;
}

json::Value toJSON(const Finding &finding) {
  return json::Object{{"judgement", finding.judgement},
                      {"status", nameOf(finding.status)},
                      {"target", finding.target},
                      {"device", finding.device},
                      {"ops", finding.ops},
                      {"original_ops", finding.originalOps},
                      {"test", jsonText(finding.test)},
                      {"upstream_test", jsonText(finding.upstreamTest)},
                      {"caveat", finding.caveat},
                      {"test_signature", finding.testSignature},
                      {"relatives", finding.relatives},
                      {"variant", jsonText(finding.variant)},
                      {"reproducer", jsonText(finding.reproducer)},
                      {"command", jsonText(finding.command)},
                      {"compiler", jsonText(finding.compiler)},
                      {"baseline", jsonText(finding.baseline)},
                      {"meanings", finding.meanings},
                      {"compiler_flags", jsonText(finding.compilerFlags)}};
}

bool fromJSON(const json::Value &value, Finding &finding, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::string status;
  if (!fields || !fields.map("status", status) || !parseStatus(status))
    return false;
  finding.status = *parseStatus(status);
  return fields.map("judgement", finding.judgement) &&
         fields.map("target", finding.target) &&
         fields.map("device", finding.device) &&
         fields.map("ops", finding.ops) &&
         fields.map("original_ops", finding.originalOps) &&
         fields.map("test", finding.test) &&
         fields.map("upstream_test", finding.upstreamTest) &&
         fields.map("caveat", finding.caveat) &&
         fields.map("test_signature", finding.testSignature) &&
         fields.map("relatives", finding.relatives) &&
         fields.map("variant", finding.variant) &&
         fields.map("reproducer", finding.reproducer) &&
         fields.map("command", finding.command) &&
         fields.map("compiler", finding.compiler) &&
         fields.map("baseline", finding.baseline) &&
         fields.map("meanings", finding.meanings) &&
         fields.map("compiler_flags", finding.compilerFlags);
}

} // namespace misfold
