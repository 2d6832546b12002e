//===- Replay.cpp - misfold findings replay -------------------------------===//

#include "campaign/Report.h"
#include "campaign/triage/Regressions.h"
#include "compiler/isolation/Pool.h"
#include "support/io/Terminal.h"
#include "tools/findings/Workdir.h"

#include "llvm/Support/FormatAdapters.h"

namespace misfold {

namespace {
/// What one compiler makes of each finding.
struct Column {
  std::string title, flags;
  std::vector<Judgement> judgements;
};
} // namespace

static Expected<Column> replayAll(const Toolchain &toolchain,
                                  ArrayRef<StoredFinding> records,
                                  Allowances allowances) {
  Expected<std::unique_ptr<Compiler>> compiler = Compiler::create(toolchain);
  if (!compiler)
    return compiler.takeError();
  Column column{(*compiler)->title(), (*compiler)->toolchain().flags()};
  allowances.timeLimit *= 10;
  runInWorkers(
      records.size(), jobsFor({}), allowances.timeLimit,
      [&](size_t i) -> json::Value {
        const Finding &finding = records[i].finding;
        Judgement judgement;
        if (Error error =
                replay(**compiler,
                       CaseFile::fromText(finding.id(), finding.reproducer),
                       allowances)
                    .moveInto(judgement))
          judgement = {Verdict::Unsupported, llvm::toString(std::move(error))};
        return judgement;
      },
      [&](size_t, Reply reply) {
        const auto *death = std::get_if<Death>(&reply);
        column.judgements.push_back(
            death ? Judgement{Verdict::Unsupported,
                              "misfold " + death->description}
                  : decode<Judgement>(std::get<json::Value>(reply)));
      });
  return column;
}

static bool hasNeverReplayed(const Finding &finding) {
  return !finding.test.empty() && finding.testSignature.empty();
}

static StringRef stateOf(const Finding &finding, const Judgement &replayed) {
  if (isFinding(replayed.verdict))
    return "fails";
  if (hasNeverReplayed(finding))
    return "not judged";
  // With no values to compare, a pass can still have stopped crashing.
  bool hasSurvived =
      finding.judgement.verdict != Verdict::WrongResult &&
      (replayed.verdict == Verdict::Inconclusive ||
       (replayed.hasRunRecipe && finding.target == rewriteTarget().name()));
  return replayed.verdict == Verdict::Pass || hasSurvived ? "fixed"
                                                          : "not judged";
}

/// Only the compiler that it was found with can fix a finding, or bring it
/// back.
static Error updateStatus(Store &store, Finding &finding, const Column &column,
                          const Judgement &replayed) {
  StringRef state = stateOf(finding, replayed);
  if (finding.compilerFlags != column.flags || finding.test.empty())
    return Error::success();
  // A finding that was stored as the user's may prove to be stock MLIR's.
  if (!finding.judgement.isUpstream && state == "fails" &&
      (failsRun(finding.status) || finding.status == Status::Upstream)) {
    bool isExcused = replayed.isUpstream &&
                     replayed.signature() == finding.judgement.signature();
    if (isExcused == (finding.status == Status::Upstream))
      return Error::success();
    finding.status = isExcused ? Status::Upstream : Status::New;
    return store.saveStatus(finding);
  }
  if (state == "fixed" && failsRun(finding.status))
    finding.status = Status::Fixed;
  else if (state == "fails" && finding.status == Status::Fixed &&
           !replayed.isUpstream)
    finding.status = Status::Regressed;
  else
    return Error::success();
  finding.wasFixed = true;
  return store.saveStatus(finding);
}

/// What there is to say beside "fails" or "fixed".
static std::string remarkOn(const Finding &finding, const Column &column,
                            const Judgement &replayed) {
  if (hasNeverReplayed(finding) && !isFinding(replayed.verdict))
    return "its test did not fail when it was found either";
  if (stateOf(finding, replayed) == "not judged")
    return replayed.reason +
           (finding.compilerFlags.empty() || !column.flags.empty()
                ? ""
                : "; it was found with " + finding.compilerFlags);
  if (std::string now = replayed.signature();
      !finding.judgement.signature().starts_with(withoutPass(now)))
    return "now as " + replayed.signature();
  return "";
}

static void printTable(raw_ostream &os, ArrayRef<StoredFinding> records,
                       ArrayRef<Column> columns) {
  auto cell = [](const Column &column, StringRef text) {
    return formatv("{0}  ",
                   llvm::fmt_align(text, llvm::AlignStyle::Left,
                                   std::max<size_t>(column.title.size(), 10)))
        .str();
  };
  os << "id      ";
  for (const Column &column : columns)
    os << printable(cell(column, column.title));
  os << "finding\n";
  for (auto [i, record] : llvm::enumerate(records)) {
    const Finding &finding = record.finding;
    os << paint(os, Colour::Cyan, finding.id()) << "  ";
    for (const Column &column : columns)
      os << paint(os, colourOf(column.judgements[i].verdict),
                  cell(column, stateOf(finding, column.judgements[i])));
    os << printable(finding.key()) << "\n";
    for (const Column &column : columns)
      if (std::string remark = remarkOn(finding, column, column.judgements[i]);
          !remark.empty())
        os << "        "
           << paint(os, Colour::Faint, column.title + ": " + remark) << "\n";
  }
}

Exit replayFindings(const FindingsOptions &options) {
  Expected<Workdir> workdir = Workdir::open(options, /*isForWriting=*/true);
  if (!workdir)
    return fail(Exit::BadInput, workdir.takeError());
  std::vector<StoredFinding> &records = workdir->records;
  std::vector<Column> columns;
  Toolchain toolchain = options.toolchain;
  for (size_t i = 0; i < std::max<size_t>(options.roots.size(), 1); ++i) {
    toolchain.root = options.roots.empty() ? "" : options.roots[i];
    if (Error error = replayAll(toolchain, records, options.allowances)
                          .moveInto(columns.emplace_back()))
      return fail(Exit::BadInput, std::move(error));
  }

  json::Array findings;
  bool hasFailed = false, hasJudged = records.empty();
  for (auto [i, record] : llvm::enumerate(records)) {
    json::Array replays;
    for (const Column &column : columns) {
      const Judgement &replayed = column.judgements[i];
      StringRef state = stateOf(record.finding, replayed);
      Status old = record.finding.status;
      if (Error error =
              updateStatus(*workdir->store, record.finding, column, replayed))
        return fail(Exit::HarnessFailed, std::move(error));
      hasFailed |= state == "fails" && failsRun(record.finding.status);
      hasJudged |= state != "not judged";
      replays.push_back(json::Object{{"compiler", jsonText(column.title)},
                                     {"state", state},
                                     {"old_status", nameOf(old)},
                                     {"verdict", nameOf(replayed.verdict)},
                                     {"reason", replayed.reason},
                                     {"signature", replayed.signature()}});
    }
    json::Object described = describe(record, options.workdir);
    described["replays"] = std::move(replays);
    findings.push_back(std::move(described));
  }

  if (!options.json)
    printTable(llvm::outs(), records, columns);
  else if (Exit status = printJSON(workdir->summary(std::move(findings)));
           status != Exit::Success)
    return status;
  llvm::outs().flush();
  return hasFailed   ? Exit::Finding
         : hasJudged ? Exit::Success
                     : failIdle("nothing was judged");
}

} // namespace misfold
