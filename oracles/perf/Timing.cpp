//===- Timing.cpp - The measurements of a benchmark run -------------------===//

#include "oracles/perf/Timing.h"

#include "oracles/perf/Statistics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace misfold {

std::string Timing::name() const {
  return kernel + (recipe.empty() ? "" : "/" + recipe) +
         (device == "host" ? "" : "/" + device);
}

/// Formats `value` with three significant digits, but never drops digits before
/// the decimal point.
static std::string withUnit(double value, StringRef unit) {
  int decimals = value < 10 ? 2 : value < 100 ? 1 : 0;
  return formatv("{0} {1}", llvm::format("%.*f", decimals, value), unit);
}

std::string Timing::rate() const {
  if (seconds.empty() || std::max(flops, bytes) == 0)
    return "";
  return withUnit(double(std::max(flops, bytes)) / median(seconds) / 1e9,
                  flops > bytes ? "GFLOP/s" : "GB/s");
}

std::string formatHash(uint64_t hash) {
  return llvm::utohexstr(hash, /*LowerCase=*/true, /*Width=*/16);
}

std::string formatUtcTime(std::time_t moment) {
  std::tm parts{};
  char text[32] = {};
  std::strftime(text, sizeof(text), "%Y-%m-%dT%H:%M:%SZ",
                gmtime_r(&moment, &parts));
  return text;
}

std::string formatSeconds(double seconds) {
  for (auto [scale, unit] :
       {std::pair(1.0, "s"), std::pair(1e3, "ms"), std::pair(1e6, "us")})
    if (seconds * scale >= 1)
      return withUnit(seconds * scale, unit);
  return withUnit(seconds * 1e9, "ns");
}

json::Value toJSON(const Timing &timing) {
  json::Object object{{"name", jsonText(timing.name())},
                      {"verdict", nameOf(timing.verdict)}};
  forEachField(timing, [&]<typename Field>(StringRef name, const Field &field) {
    if constexpr (std::is_same_v<Field, std::string>)
      object[name] = jsonText(field);
    else
      object[name] = field;
  });
  return object;
}

bool fromJSON(const json::Value &value, Timing &timing, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::string verdict;
  bool isRead =
      fields && fields.map("verdict", verdict) && parseVerdict(verdict);
  forEachField(timing, [&](llvm::StringLiteral name, auto &field) {
    isRead = isRead && (name == "accepted" ? fields.mapOptional(name, field)
                                           : fields.map(name, field));
  });
  timing.verdict = parseVerdict(verdict).value_or(Verdict::Unsupported);
  return isRead;
}

} // namespace misfold
