//===- GitHistory.cpp - Drives git bisect ---------------------------------===//

#include "campaign/bisect/BuildHistory.h"
#include "support/io/Files.h"
#include "support/process/Git.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Program.h"

#include <set>

namespace misfold {

namespace {
class GitHistory : public BuildHistory {
public:
  GitHistory(Toolchain toolchain, std::string command, std::string log)
      : toolchain(std::move(toolchain)), command(std::move(command)),
        log(std::move(log)) {}

  Expected<std::string> resolve(StringRef name) override {
    return resolveCommit(name.empty() ? "HEAD" : name);
  }
  std::string before(const std::string &id, size_t distance) override;
  bool isAfter(const std::string &id, const std::string &other) override {
    return id != other &&
           !llvm::errorToBool(
               runGit({"merge-base", "--is-ancestor", other, id}).takeError());
  }
  std::string titleOf(const std::string &id) override {
    return llvm::expectedToOptional(runGit({"log", "-1", "--no-show-signature",
                                            "--format=%h %s", id, "--"}))
        .value_or(id);
  }
  Expected<Toolchain> obtain(const std::string &id) override;
  Expected<std::vector<std::string>> search(const std::string &oldId,
                                            const std::string &newId,
                                            SideOf sideOf) override;
  Error restore(bool rebuilds) override;

private:
  Error build() const;

  Toolchain toolchain;
  std::string command, log;
  /// The branch or commit to return to. Empty until the first checkout.
  std::string home;
};
} // namespace

std::string GitHistory::before(const std::string &id, size_t distance) {
  std::string ancestors =
      llvm::expectedToOptional(
          runGit({"rev-list", "--first-parent",
                  "--max-count=" + std::to_string(distance + 1), id, "--"}))
          .value_or(id);
  return ancestors.substr(ancestors.rfind('\n') + 1);
}

Error GitHistory::build() const {
  if (Error error = writeFile(log, ""))
    return error;
  // The build stays in this process group, so that Ctrl-C reaches it.
  if (llvm::sys::ExecuteAndWait(
          "/bin/sh", {"sh", "-c", command}, std::nullopt,
          {StringRef(), StringRef(log), StringRef(log)}) != 0)
    return makeError("it does not build");
  return Error::success();
}

/// git would overwrite an ignored file, such as a local misfold.toml, that the
/// commit happens to track.
static Error checkOut(const std::string &name) {
  return runGit({"checkout", "--quiet", "--no-overwrite-ignore", name, "--"})
      .takeError();
}

Expected<Toolchain> GitHistory::obtain(const std::string &id) {
  if (home.empty()) {
    if (Error error =
            runGit({"rev-parse", "--abbrev-ref", "HEAD"}).moveInto(home))
      return error;
    if (home == "HEAD")
      home = llvm::cantFail(resolveCommit("HEAD"));
  }
  if (Error error = checkOut(id))
    return error;
  if (Error error = build())
    return error;
  return toolchain;
}

Expected<std::vector<std::string>> GitHistory::search(const std::string &oldId,
                                                      const std::string &newId,
                                                      SideOf sideOf) {
  static constexpr const char *terms[] = {"old", "new", "skip"};
  // git only chooses the commits, and names each as BISECT_HEAD.
  if (Error error = runGit({"bisect", "start", "--no-checkout"}).takeError())
    return error;
  llvm::scope_exit reset(
      [] { llvm::consumeError(runGit({"bisect", "reset"}).takeError()); });
  if (Error error = runGit({"update-ref", "--no-deref", "BISECT_HEAD", newId})
                        .takeError())
    return error;
  std::set<std::string> marked;
  for (const auto &[side, id] :
       {std::pair(New, newId), std::pair(Old, oldId)}) {
    marked.insert(id);
    if (Error error = runGit({"bisect", terms[side], id}).takeError())
      return error;
  }
  // Each mark makes git name the next commit, for as long as there is one.
  while (true) {
    Expected<std::string> id = resolveCommit("BISECT_HEAD");
    if (!id)
      return id.takeError();
    if (!marked.insert(*id).second)
      break;
    Expected<Side> side = sideOf(*id);
    if (!side)
      return side.takeError();
    // git fails if only skipped commits are left. Whatever makes it fail, it
    // stays on this commit, and the commits that are left are the result.
    llvm::consumeError(runGit({"bisect", terms[*side], *id}).takeError());
  }
  Expected<std::string> left =
      runGit({"rev-list", "--reverse", "refs/bisect/new", "--not",
              "--glob=refs/bisect/old-*", "--"});
  if (!left)
    return left.takeError();
  std::vector<std::string> ids;
  for (StringRef id : llvm::split(*left, '\n'))
    ids.push_back(id.str());
  return ids;
}

Error GitHistory::restore(bool rebuilds) {
  if (home.empty())
    return Error::success();
  if (Error error = checkOut(home))
    return error;
  if (!rebuilds || llvm::errorToBool(build()))
    return makeError("your checkout is as it was, but its build is of another "
                     "commit; build it again");
  return Error::success();
}

Expected<std::unique_ptr<BuildHistory>>
openGitHistory(const Toolchain &toolchain, const std::string &build,
               const std::string &log) {
  Expected<std::string> changes = runGit(
      {"status", "--porcelain", "--untracked-files=no", "--ignore-submodules"});
  if (!changes)
    return changes.takeError();
  if (!changes->empty())
    return makeError("the checkout has uncommitted changes; commit or stash "
                     "them, since bisect checks out other commits");
  if (!llvm::errorToBool(runGit({"bisect", "log"}).takeError()))
    return makeError("a bisection is under way; end it with: git bisect reset");
  return std::make_unique<GitHistory>(toolchain, build, log);
}

} // namespace misfold
