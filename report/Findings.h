//===- Findings.h - What misfold findings prints --------------------------===//

#ifndef MISFOLD_REPORT_FINDINGS_H
#define MISFOLD_REPORT_FINDINGS_H

#include "campaign/triage/Replay.h"

namespace misfold {

/// The verdict and the culprit, padded so that the lines of a list align.
std::string headline(const raw_ostream &os, const Finding &finding);

/// The line for `symptom`, to go under that of its bug.
std::string symptomLine(const Finding &symptom, int64_t hits);

/// One line for each finding. Unless `showsKnown`, known ones are only counted.
void printList(raw_ostream &os, const FindingSet &findings, bool showsKnown);

/// Everything about one finding, whose test is at `file`.
Error printDetails(raw_ostream &os, const StoredFinding &record,
                   StringRef file);

/// A table with a row for each finding and a column for each compiler.
void printReplays(raw_ostream &os, const FindingSet &findings,
                  ArrayRef<CompilerReplay> compilers);

/// The output of `--json`: the workdir's totals, and `findings`. `extend` may
/// add fields to the object of the finding at an index.
Expected<json::Value>
describe(const FindingSet &findings,
         function_ref<void(size_t, json::Object &)> extend = nullptr);

/// The fields that `findings show --json` adds.
void addDetails(json::Object &object, const Finding &finding, StringRef file);
/// The field that `findings replay --json` adds, for the finding at `index`.
void addReplays(json::Object &object, ArrayRef<CompilerReplay> compilers,
                size_t index);

/// A unified diff of the IR before and after the culprit; empty if either is
/// missing.
Expected<std::string> diffOf(const Judgement &judgement);

} // namespace misfold

#endif // MISFOLD_REPORT_FINDINGS_H
