//===- Feedback.cpp - What a case tells the source of its choices ---------===//

#include "campaign/feedback/Feedback.h"
#include "core/RewriteLog.h"

#include "llvm/ADT/StringExtras.h"

namespace misfold {

Feedback feedbackOf(const Generated &generated, const Rewrites &rewrites) {
  Feedback feedback{{rewrites.features.begin(), rewrites.features.end()}};
  for (const Bytes &record : generated.records)
    feedback.bytesRead.push_back(std::ssize(record));
  return feedback;
}

json::Value toJSON(const Feedback &feedback) {
  // As an array, they would cost a tenth of a case.
  const std::vector<uint32_t> &features = feedback.features;
  StringRef bytes(reinterpret_cast<const char *>(features.data()),
                  features.size() * sizeof(uint32_t));
  return json::Object{{"features", llvm::toHex(bytes)},
                      {"read", feedback.bytesRead}};
}

bool fromJSON(const json::Value &value, Feedback &feedback, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::string bytes;
  if (!fields || !fields.map("features", bytes))
    return false;
  bytes = llvm::fromHex(bytes);
  feedback.features.resize(bytes.size() / sizeof(uint32_t));
  bytes.copy(reinterpret_cast<char *>(feedback.features.data()),
             feedback.features.size() * sizeof(uint32_t));
  return fields.map("read", feedback.bytesRead);
}

int Coverage::add(ArrayRef<uint32_t> features) {
  int added = 0;
  for (uint32_t feature : features) {
    added += !isSet[feature % counterCount];
    isSet[feature % counterCount] = true;
  }
  count += added;
  return added;
}

} // namespace misfold
