//===- Show.cpp - misfold findings show -----------------------------------===//

#include "campaign/Report.h"
#include "support/io/Files.h"
#include "support/io/Terminal.h"
#include "tools/findings/Workdir.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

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
      {"target", finding.target},
      {"compiler",
       StringRef(finding.compiler + " " + finding.compilerFlags).trim().str()},
      {"first seen", record.firstSeen},
      {"last seen", record.lastSeen},
      {"test", file.str()},
      {"known as", finding.knownAs == file ? "" : finding.knownAs},
      {"ignored", finding.status == Status::Ignored ? finding.note : ""},
      {"note", finding.caveat}};
  for (const auto &[name, value] : facts)
    if (!value.empty())
      os << formatv("  {0,-11} {1}\n", name, printable(value));
}

Exit showFinding(const FindingsOptions &options) {
  Expected<Workdir> workdir = Workdir::open(options);
  if (!workdir)
    return fail(Exit::BadInput, workdir.takeError());
  const StoredFinding &record = workdir->records.front();
  const Finding &finding = record.finding;
  const Judgement &judgement = finding.judgement;
  Expected<std::string> diff = diffOf(judgement);
  if (!diff)
    return fail(Exit::HarnessFailed, diff.takeError());

  // The command needs the file, which the store can give back.
  std::string file = finding.fileIn(options.workdir);
  if (!finding.test.empty() && !llvm::sys::fs::exists(file) &&
      !llvm::sys::fs::create_directories(testsFolder(options.workdir)))
    llvm::consumeError(writeFile(file, finding.test));

  if (options.json) {
    json::Object described = describe(record, options.workdir);
    described["program"] = jsonText(programOf(finding));
    described["elements"] = jsonText(judgement.elements);
    described["before"] = jsonText(judgement.before);
    described["after"] = jsonText(judgement.after);
    described["command"] = jsonText(commandOf(finding, file));
    return printJSON(workdir->summary(json::Array{std::move(described)}));
  }

  raw_ostream &os = llvm::outs();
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
  return Exit::Success;
}

} // namespace misfold
