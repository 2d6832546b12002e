//===- Findings.cpp - What misfold findings prints ------------------------===//

#include "report/Findings.h"

#include "campaign/triage/FindingTracker.h"
#include "report/Table.h"
#include "support/io/Files.h"

#include "llvm/Support/FormatAdapters.h"

namespace misfold {

std::string headline(const raw_ostream &os, const Finding &finding) {
  const Judgement &judgement = finding.judgement;
  return paint(os, colourOf(judgement.verdict),
               formatv("{0,-12}", nameOf(judgement.verdict))) +
         "  " +
         paint(os, Colour::Bold,
               formatv("{0,-48}", judgement.culprit.str() +
                                      (finding.variant.empty()
                                           ? ""
                                           : ", with " + finding.variant)));
}

std::string symptomLine(const Finding &symptom, int64_t hits) {
  return printable(formatv("  also as {0}, {1}, id {2}\n", symptom.key(),
                           counted(hits, "hit"), symptom.id())
                       .str());
}

Expected<std::string> diffOf(const Judgement &judgement) {
  if (judgement.before.empty() || judgement.after.empty())
    return "";
  return unifiedDiff(judgement.before, judgement.after, /*context=*/8);
}

void printList(raw_ostream &os, const FindingSet &findings, bool showsKnown) {
  int64_t folded = 0;
  std::set<std::string> ids;
  for (const StoredFinding &record : findings.records)
    ids.insert(record.finding.id());
  for (const StoredFinding &record : findings.records) {
    const Finding &finding = record.finding;
    if (ids.contains(finding.symptomOf))
      continue;
    if (finding.status == Status::Known && !showsKnown) {
      ++folded;
      continue;
    }
    os << formatv("{0}  {1,-9}  {2}  {3}, since {4}\n",
                  paint(os, Colour::Cyan, finding.id()), nameOf(finding.status),
                  headline(os, finding), counted(record.hits, "hit"),
                  StringRef(record.firstSeen).split('T').first);
    for (const StoredFinding &other : findings.records)
      if (other.finding.symptomOf == finding.id())
        os << "      " << symptomLine(other.finding, other.hits);
    if (finding.status == Status::Ignored)
      os << "        " << paint(os, Colour::Faint, finding.note) << "\n";
  }
  if (folded > 0)
    os << counted(folded, "known finding") << " not shown; see --all\n";
  else if (findings.records.empty())
    os << "no findings\n";
}

static void printSection(raw_ostream &os, const Twine &title, StringRef text,
                         bool isDiff = false) {
  if (text.empty())
    return;
  os << "\n" << paint(os, Colour::Bold, title) << "\n";
  for (StringRef line : llvm::split(text.rtrim(), '\n')) {
    std::string shown = printable(line);
    if (isDiff && (line.starts_with("-") || line.starts_with("+")))
      shown = paint(os, line[0] == '-' ? Colour::Red : Colour::Green, line);
    os << (line.empty() ? "" : "  ") << shown << "\n";
  }
}

static void printFacts(raw_ostream &os, const StoredFinding &record,
                       StringRef file) {
  const Finding &finding = record.finding;
  os << formatv("{0}  {1}, {2}\n  {3}\n\n", headline(os, finding),
                nameOf(finding.status), counted(record.hits, "hit"),
                printable(finding.judgement.reason));
  std::pair<StringRef, std::string> facts[] = {
      {"id", finding.id()},
      {"symptom of", finding.symptomOf},
      {"target", finding.target},
      {"compiler",
       StringRef(finding.compiler + " " + finding.compilerFlags).trim().str()},
      {"first seen",
       record.firstSeen +
           (record.firstLabel.empty() ? "" : ", in " + record.firstLabel)},
      {"last seen", record.lastSeen},
      {"caused by", finding.introducedBy},
      {"fixed by", finding.fixedBy},
      {"test", file.str()},
      {"known as", finding.knownAs == file ? "" : finding.knownAs},
      {"ignored", finding.status == Status::Ignored ? finding.note : ""},
      {"expected", finding.meanings.empty()
                       ? ""
                       : "what your ops mean as the baseline lowered them"},
      {"note", finding.caveat}};
  for (const auto &[name, value] : facts)
    if (!value.empty())
      os << formatv("  {0,-11} {1}\n", name, printable(value));
}

Error printDetails(raw_ostream &os, const StoredFinding &record,
                   StringRef file) {
  const Finding &finding = record.finding;
  const Judgement &judgement = finding.judgement;
  Expected<std::string> diff = diffOf(judgement);
  if (!diff)
    return harnessError(diff.takeError());

  printFacts(os, record, file);
  printSection(os,
               finding.test.empty()
                   ? "The program of its regression test"
                   : formatv("The program: {0}, shrunk from {1}",
                             counted(finding.ops, "op"), finding.originalOps)
                         .str(),
               programOf(finding));
  if (!finding.test.empty())
    printSection(os, "The elements that differ", judgement.elements);
  printSection(os, "What " + judgement.culprit.str() + " did", *diff,
               /*isDiff=*/true);
  if (diff->empty() && judgement.before != programOf(finding))
    printSection(os, "The IR before " + judgement.culprit.str(),
                 judgement.before);
  printSection(os, "With the stock tools", commandOf(finding, file));
  return Error::success();
}

void printReplays(raw_ostream &os, const FindingSet &findings,
                  ArrayRef<CompilerReplay> compilers) {
  auto cell = [](const CompilerReplay &column, StringRef text) {
    return formatv("{0}  ",
                   llvm::fmt_align(text, llvm::AlignStyle::Left,
                                   std::max<size_t>(column.title.size(), 10)))
        .str();
  };
  os << "id      ";
  for (const CompilerReplay &column : compilers)
    os << printable(cell(column, column.title));
  os << "finding\n";
  for (auto [i, record] : llvm::enumerate(findings.records)) {
    const Finding &finding = record.finding;
    os << paint(os, Colour::Cyan, finding.id()) << "  ";
    for (const CompilerReplay &column : compilers)
      os << paint(os, colourOf(column.outcomes[i].judgement.verdict),
                  cell(column, nameOf(column.outcomes[i].state)));
    os << printable(finding.key()) << "\n";
    for (const CompilerReplay &column : compilers)
      if (const std::string &remark = column.outcomes[i].remark;
          !remark.empty())
        os << "        "
           << paint(os, Colour::Faint, column.title + ": " + remark) << "\n";
  }
}

static json::Object describe(const StoredFinding &record, StringRef workdir) {
  const Finding &finding = record.finding;
  json::Object object =
      describe(RunFinding{finding,
                          {finding.key(), record.hits, record.firstSeenSeconds},
                          finding.fileIn(workdir)});
  object["first_seen"] = record.firstSeen;
  object["first_label"] = jsonText(record.firstLabel);
  object["introduced_by"] = jsonText(finding.introducedBy);
  object["fixed_by"] = jsonText(finding.fixedBy);
  object["last_seen"] = record.lastSeen;
  object["compiler"] = jsonText(finding.compiler);
  object["known_as"] = jsonText(finding.knownAs);
  object["note"] = jsonText(finding.note);
  return object;
}

Expected<json::Value>
describe(const FindingSet &findings,
         function_ref<void(size_t, json::Object &)> extend) {
  Expected<std::vector<RunRecord>> runs = findings.store->runs();
  if (!runs)
    return harnessError(runs.takeError());
  RunRecord total;
  for (const RunRecord &run : *runs)
    total.add(run);
  json::Array described;
  for (auto [index, record] : llvm::enumerate(findings.records)) {
    json::Object object = describe(record, findings.workdir);
    if (extend)
      extend(index, object);
    described.push_back(std::move(object));
  }
  return json::Object{{"runs", runs->size()},
                      {"cases", total.verdicts.total()},
                      {"seconds", total.seconds},
                      {"verdicts", total.verdicts},
                      {"findings", std::move(described)},
                      {"patterns", total.patterns}};
}

void addDetails(json::Object &object, const Finding &finding, StringRef file) {
  object["program"] = jsonText(programOf(finding));
  object["elements"] = jsonText(finding.judgement.elements);
  object["before"] = jsonText(finding.judgement.before);
  object["after"] = jsonText(finding.judgement.after);
  object["command"] = jsonText(commandOf(finding, file));
}

void addReplays(json::Object &object, ArrayRef<CompilerReplay> compilers,
                size_t index) {
  json::Array replays;
  for (const CompilerReplay &compiler : compilers) {
    const ReplayOutcome &outcome = compiler.outcomes[index];
    replays.push_back(
        json::Object{{"compiler", jsonText(compiler.title)},
                     {"state", nameOf(outcome.state)},
                     {"old_status", nameOf(outcome.oldStatus)},
                     {"verdict", nameOf(outcome.judgement.verdict)},
                     {"reason", outcome.judgement.reason},
                     {"signature", outcome.judgement.signature().str()}});
  }
  object["replays"] = std::move(replays);
}

} // namespace misfold
