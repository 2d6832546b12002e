//===- List.cpp - misfold findings list -----------------------------------===//

#include "campaign/Report.h"
#include "support/io/Terminal.h"
#include "tools/findings/Workdir.h"

namespace misfold {

Exit listFindings(const FindingsOptions &options) {
  Expected<Workdir> workdir = Workdir::open(options);
  if (!workdir)
    return fail(Exit::BadInput, workdir.takeError());
  if (options.json) {
    json::Array findings;
    for (const StoredFinding &record : workdir->records)
      findings.push_back(describe(record, options.workdir));
    return printJSON(workdir->summary(std::move(findings)));
  }

  raw_ostream &os = llvm::outs();
  int64_t folded = 0;
  for (const StoredFinding &record : workdir->records) {
    const Finding &finding = record.finding;
    if (finding.status == Status::Known && !options.filter.isAll &&
        options.filter.statuses.empty()) {
      ++folded;
      continue;
    }
    os << formatv("{0}  {1,-9}  {2}  {3}, since {4}\n",
                  paint(os, Colour::Cyan, finding.id()), nameOf(finding.status),
                  headline(os, finding), counted(record.hits, "hit"),
                  StringRef(record.firstSeen).split('T').first);
    if (finding.status == Status::Ignored)
      os << "        " << paint(os, Colour::Faint, finding.note) << "\n";
  }
  if (folded > 0)
    os << counted(folded, "known finding") << " not shown; see --all\n";
  else if (workdir->records.empty())
    os << "no findings\n";
  return Exit::Success;
}

} // namespace misfold
