//===- Ignore.cpp - misfold findings ignore -------------------------------===//

#include "tools/findings/Workdir.h"

namespace misfold {

Exit ignoreFinding(const FindingsOptions &options) {
  if (StringRef(options.reason).trim().empty() && !options.isUndo)
    return fail(Exit::BadInput, "give a reason or a URL: misfold findings "
                                "ignore ID \"REASON\"");
  Expected<Workdir> workdir = Workdir::open(options, /*isForWriting=*/true);
  if (!workdir)
    return fail(Exit::BadInput, workdir.takeError());
  Finding &finding = workdir->records.front().finding;
  if (options.isUndo && finding.status != Status::Ignored)
    return fail(Exit::BadInput, finding.id() + " is not ignored");
  if (finding.status == Status::Known)
    return fail(Exit::BadInput, finding.id() +
                                    " fails no run: it is known as " +
                                    finding.knownAs);

  finding.status = !options.isUndo                ? Status::Ignored
                   : finding.judgement.isUpstream ? Status::Upstream
                                                  : Status::New;
  finding.note = options.reason;
  if (Error error = workdir->store->saveStatus(finding))
    return fail(Exit::HarnessFailed, std::move(error));
  if (options.json)
    return printJSON(workdir->summary(
        json::Array{describe(workdir->records.front(), options.workdir)}));
  llvm::outs() << finding.id() << " is now " << nameOf(finding.status) << "\n";
  return Exit::Success;
}

} // namespace misfold
