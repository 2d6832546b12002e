//===- Bundle.cpp - Reading a bundle --------------------------------------===//

#include "tools/replay/Bundle.h"
#include "backends/gpu/SavedCase.h"

#include <cstring>
#include <fstream>
#include <sstream>

using nlohmann::json;

namespace misfold::replay {

std::string readFile(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::runtime_error(path + ": " + std::strerror(errno));
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

bool Bundle::explains(const Record &record, const Comparison &failure,
                      DeviceKind kind) const {
  if (!isFinding(record.verdict))
    return false;
  if (record.symptom == failure.symptom())
    return true;
  // What the emulator calls a race, say, may be any failure on a GPU.
  std::string topic = kind == DeviceKind::Emulated
                          ? failure.op
                          : record.symptom.substr(record.symptom.find(' ') + 1);
  return device != nameOf(kind) && topics::isOnlyEmulated(topic);
}

static void readManifest(Bundle &bundle, const json &manifest) {
  int format = manifest.at("format");
  if (format > bundleFormat)
    throw std::runtime_error("it has format " + std::to_string(format) +
                             ", from a newer misfold; this one reads up to " +
                             std::to_string(bundleFormat));
  std::string architecture = manifest.at("architecture");
  if (architecture != hostArchitecture())
    throw std::runtime_error("its code is for " + architecture +
                             ", and this machine is " + hostArchitecture());
  if (const json &cases = manifest.at("cases"); !cases.is_null())
    bundle.caseCount = cases.get<size_t>();
  bundle.seed = manifest.at("seed");
  bundle.device = manifest.at("device");
  for (const json &finding : manifest.at("findings")) {
    for (const char *key : {"verdict", "pass", "pattern", "op", "status"})
      (void)finding.at(key).get<std::string>();
    bundle.findings.emplace(finding.at("signature"), finding);
  }
}

static Record readRecord(const json &line) {
  std::string name = line.at("verdict");
  std::optional<Verdict> verdict = parseVerdict(name);
  if (!verdict)
    throw std::runtime_error("unknown verdict '" + name + "'");
  return {line.at("index"),  line.at("saved"),     *verdict,
          line.at("reason"), line.at("signature"), line.at("symptom")};
}

Bundle Bundle::read(const std::string &folder) {
  std::string manifest = readFile(folder + "/" + bundleManifest);
  return parse(folder, manifest, readFile(folder + "/" + bundleVerdicts));
}

Bundle Bundle::parse(const std::string &folder, const std::string &manifest,
                     const std::string &verdicts) {
  Bundle bundle{folder};
  std::string where = folder + "/" + bundleManifest;
  std::istringstream lines(verdicts);
  try {
    readManifest(bundle, json::parse(manifest));
    size_t number = 0;
    for (std::string line; std::getline(lines, line);) {
      where = folder + "/" + bundleVerdicts + ":" + std::to_string(++number);
      // A last line without its end was being written, or has been cut off.
      if (!lines.eof() && line.find_first_not_of(" \t\r") != std::string::npos)
        bundle.records.push_back(readRecord(json::parse(line)));
    }
  } catch (const std::exception &error) {
    throw std::runtime_error(where + ": " + error.what());
  }
  std::ranges::sort(bundle.records, {}, &Record::index);
  return bundle;
}

} // namespace misfold::replay
