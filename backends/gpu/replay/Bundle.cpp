//===- Bundle.cpp - Reading a bundle --------------------------------------===//

#include "backends/gpu/replay/Bundle.h"
#include "support/io/Cbor.h"

#include "llvm/Support/MemoryBuffer.h"

namespace misfold::replay {

/// Far deeper than any JSON that misfold writes.
static constexpr int maxJsonDepth = 100;

bool Bundle::explains(const Record &record, const Comparison &failure,
                      DeviceKind kind) const {
  if (!isFinding(record.verdict))
    return false;
  if (record.symptom == failure.symptom())
    return true;
  // Undefined behaviour that the emulator reports, such as a race, can show as
  // any failure on a GPU. The format has no field for the emulator's topic; it
  // follows the verdict in the symptom.
  StringRef emulatorTopic = kind == DeviceKind::Emulated
                                ? StringRef(failure.op)
                                : StringRef(record.symptom).split(' ').second;
  return device != nameOf(kind) &&
         topics::isDetectedOnlyByEmulator(emulatorTopic);
}

/// Calls `read`, and puts `location` before the message of its FormatError.
static auto reportingAt(const std::string &location, auto read) {
  try {
    return read();
  } catch (const FormatError &error) {
    throw FormatError(location + ": " + error.what());
  }
}

/// misfold's readFile() has a size limit, which a long run's verdicts can pass.
static std::string readWholeFile(const std::string &path) {
  auto buffer = llvm::MemoryBuffer::getFileAsStream(path);
  if (!buffer)
    throw FormatError(path + ": " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

/// json::parse() is recursive, and deep nesting would overflow the stack.
static void checkNesting(StringRef text) {
  int64_t depth = 0;
  bool isInString = false;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (c == '"')
      isInString = !isInString;
    else if (isInString)
      i += c == '\\';
    else
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (depth > maxJsonDepth)
      throw FormatError("the JSON is nested too deeply");
  }
}

static json::Object parseObject(StringRef text) {
  checkNesting(text);
  Expected<json::Value> value = json::parse(text);
  if (!value)
    throw FormatError("invalid JSON: " + llvm::toString(value.takeError()));
  if (!value->getAsObject())
    throw FormatError("expected a JSON object");
  return std::move(*value->getAsObject());
}

template <typename T>
static T requiredField(const json::Object &object, const std::string &key) {
  const json::Value *value = object.get(key);
  if (!value)
    throw FormatError("the field '" + key + "' is missing");
  T result{};
  json::Path::Root root(key);
  if (!json::fromJSON(*value, result, root))
    throw FormatError("the field '" + key +
                      "': " + llvm::toString(root.getError()));
  return result;
}

static void readManifest(Bundle &bundle, const json::Object &manifest) {
  auto format = requiredField<int64_t>(manifest, "format");
  if (format > bundleFormat)
    throw FormatError(formatv(
        "it has format {0}, from a newer misfold; this one reads up to {1}",
        format, bundleFormat));
  auto architecture = requiredField<std::string>(manifest, "architecture");
  if (architecture != hostArchitecture())
    throw FormatError("the bundle's code is for " + architecture +
                      ", but this machine is " + hostArchitecture());
  bundle.caseCount = requiredField<std::optional<uint64_t>>(manifest, "cases");
  bundle.seed = requiredField<uint64_t>(manifest, "seed");
  bundle.device = requiredField<std::string>(manifest, "device");

  const json::Array *findings = manifest.getArray("findings");
  if (!findings)
    throw FormatError("the field 'findings' is missing or is not an array");
  for (const json::Value &value : *findings) {
    const json::Object *finding = value.getAsObject();
    if (!finding)
      throw FormatError("a finding is not a JSON object");
    for (const char *key : {"verdict", "pass", "pattern", "op", "status"})
      requiredField<std::string>(*finding, key);
    bundle.findings.emplace(requiredField<std::string>(*finding, "signature"),
                            *finding);
  }
}

static Record readRecord(const json::Object &line) {
  auto text = [&](const char *key) {
    return requiredField<std::string>(line, key);
  };
  std::optional<Verdict> verdict = parseVerdict(text("verdict"));
  if (!verdict)
    throw FormatError("unknown verdict '" + text("verdict") + "'");
  return {requiredField<uint64_t>(line, "index"),
          requiredField<bool>(line, "saved"),
          *verdict,
          text("reason"),
          text("signature"),
          text("symptom")};
}

Bundle Bundle::read(const std::string &folder) {
  std::string manifest = readWholeFile(folder + "/" + bundleManifest);
  return parse(folder, manifest, readWholeFile(folder + "/" + bundleVerdicts));
}

Bundle Bundle::parse(const std::string &folder, StringRef manifest,
                     StringRef verdicts) {
  Bundle bundle{folder};
  reportingAt(folder + "/" + bundleManifest,
              [&] { readManifest(bundle, parseObject(manifest)); });
  // A last line with no newline is ignored: it was still being written, or the
  // file has been truncated.
  for (size_t number = 1; verdicts.contains('\n'); ++number) {
    StringRef line;
    std::tie(line, verdicts) = verdicts.split('\n');
    if (!line.trim(" \t\r").empty())
      bundle.records.push_back(reportingAt(
          folder + "/" + bundleVerdicts + ":" + std::to_string(number),
          [&] { return readRecord(parseObject(line)); }));
  }
  std::ranges::sort(bundle.records, {}, &Record::index);
  return bundle;
}

SavedCase Bundle::readCase(uint64_t index) const {
  std::string path = savedCasePath(folder, index);
  std::string bytes = readWholeFile(path);
  return reportingAt(path, [&] { return SavedCase::decode(bytes); });
}

} // namespace misfold::replay
