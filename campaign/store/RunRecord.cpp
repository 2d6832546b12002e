//===- RunRecord.cpp - The stored counts of a fuzzing run -----------------===//

#include "campaign/store/RunRecord.h"

#include "support/io/Terminal.h"

#include "llvm/ADT/SetOperations.h"

namespace misfold {

int64_t VerdictCounts::judged() const {
  int64_t sum = 0;
  for (auto [verdict, count] : llvm::enumerate(counts))
    sum += isJudged(Verdict(verdict)) ? count : 0;
  return sum;
}

double VerdictCounts::judgedShare() const {
  return double(judged()) / double(std::max<int64_t>(total(), 1));
}

std::string VerdictCounts::str() const {
  std::vector<std::string> parts;
  for (auto [name, count] : llvm::zip_equal(verdictNames, counts))
    if (count != 0)
      parts.push_back(formatv("{0:N} {1}", count, name));
  return formatv("{0}, {1:P1} judged: {2}", counted(total(), "case"),
                 judgedShare(), llvm::join(parts, ", "));
}

json::Value toJSON(const VerdictCounts &verdicts) {
  json::Object object;
  for (auto [name, count] : llvm::zip_equal(verdictNames, verdicts.counts))
    object[name] = count;
  return object;
}

void VerdictCounts::add(const VerdictCounts &other) {
  for (auto [count, more] : llvm::zip_equal(counts, other.counts))
    count += more;
}

bool fromJSON(const json::Value &value, VerdictCounts &verdicts,
              json::Path path) {
  std::map<std::string, int64_t> named;
  if (!json::fromJSON(value, named, path))
    return false;
  for (auto [name, count] : llvm::zip_equal(verdictNames, verdicts.counts))
    count = named[name];
  return true;
}

json::Value toJSON(const std::map<std::string, VerdictCounts> &targets) {
  json::Object object;
  for (const auto &[name, verdicts] : targets)
    object[name] = verdicts;
  return object;
}

json::Value toJSON(const PatternNames &patterns) {
  return json::Object{{"fired", json::Array(patterns.fired)},
                      {"never_fired", json::Array(patterns.neverFired)}};
}

bool fromJSON(const json::Value &value, PatternNames &patterns,
              json::Path path) {
  std::map<std::string, std::vector<std::string>> lists;
  if (!json::fromJSON(value, lists, path))
    return false;
  llvm::set_union(patterns.fired, lists["fired"]);
  llvm::set_union(patterns.neverFired, lists["never_fired"]);
  return true;
}

static constexpr std::pair<llvm::StringLiteral,
                           std::map<std::string, Exercise::Counts> Exercise::*>
    exerciseParts[] = {{"passes", &Exercise::passes},
                       {"patterns", &Exercise::patterns}};

void Exercise::add(const Exercise &other) {
  for (auto part : llvm::make_second_range(exerciseParts))
    for (const auto &[name, more] : other.*part) {
      Counts &counts = (this->*part)[name];
      counts.ran += more.ran;
      counts.changed += more.changed;
      counts.judged += more.judged;
    }
}

json::Value toJSON(const Exercise &exercise) {
  json::Object parts;
  for (auto [key, part] : exerciseParts) {
    json::Object named;
    for (const auto &[name, counts] : exercise.*part)
      named[name] = json::Object{{"ran", counts.ran},
                                 {"changed", counts.changed},
                                 {"judged", counts.judged}};
    parts[key] = std::move(named);
  }
  return parts;
}

bool fromJSON(const json::Value &value, Exercise &exercise, json::Path path) {
  std::map<std::string, std::map<std::string, std::map<std::string, int64_t>>>
      parts;
  if (!json::fromJSON(value, parts, path))
    return false;
  for (auto [key, part] : exerciseParts)
    for (auto &[name, counts] : parts[key.str()])
      (exercise.*part)[name] = {counts["ran"], counts["changed"],
                                counts["judged"]};
  return true;
}

void RunRecord::add(const RunRecord &other) {
  exercise.add(other.exercise);
  seconds += other.seconds;
  verdicts.add(other.verdicts);
  for (const auto &[name, counts] : other.targets)
    targets[name].add(counts);
  llvm::set_union(patterns.fired, other.patterns.fired);
  llvm::set_union(patterns.neverFired, other.patterns.neverFired);
  std::erase_if(patterns.neverFired, [&](const std::string &name) {
    return patterns.fired.contains(name);
  });
  llvm::append_range(failures, other.failures);
}

std::vector<RunRecord> sumByBatch(ArrayRef<RunRecord> runs) {
  std::vector<RunRecord> batches;
  for (const RunRecord &run : runs)
    if (!batches.empty() && batches.back().batch == run.batch)
      batches.back().add(run);
    else
      batches.push_back(run);
  return batches;
}

} // namespace misfold
