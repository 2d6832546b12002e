//===- BisectOutput.cpp - What misfold bisect prints ----------------------===//

#include "report/BisectOutput.h"

#include "support/io/Terminal.h"

namespace misfold {

static StringRef nameOf(Observation::State state) {
  static constexpr const char *names[] = {"good", "bad", "skipped"};
  return names[state];
}

void print(raw_ostream &os, const BisectStep &step) {
  os << printable(formatv("{0,-8} {1}: {2}\n", nameOf(step.observation.state),
                          step.title, step.observation.remark)
                      .str());
}

void print(raw_ostream &os, const BisectResult &result) {
  os << (result.isFix ? "Fixed by" : "Caused by")
     << (result.candidates.size() > 1
             ? " one of these, since all but the last could not be tested:\n"
             : ":\n");
  for (const BisectStep &candidate : result.candidates)
    os << "  " << printable(candidate.title) << "\n";
}

json::Value describe(const BisectResult &result) {
  json::Array candidates, steps;
  for (const BisectStep &candidate : result.candidates)
    candidates.push_back(json::Object{{"id", jsonText(candidate.id)},
                                      {"title", jsonText(candidate.title)}});
  for (const BisectStep &step : result.steps)
    steps.push_back(
        json::Object{{"id", jsonText(step.id)},
                     {"title", jsonText(step.title)},
                     {"state", nameOf(step.observation.state)},
                     {"remark", jsonText(step.observation.remark)}});
  return json::Object{{"kind", result.isFix ? "fix" : "cause"},
                      {"candidates", std::move(candidates)},
                      {"steps", std::move(steps)}};
}

} // namespace misfold
