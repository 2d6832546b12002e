//===- BuildHistory.h - The commits or builds to search -------------------===//

#ifndef MISFOLD_CAMPAIGN_BISECT_BUILDHISTORY_H
#define MISFOLD_CAMPAIGN_BISECT_BUILDHISTORY_H

#include "compiler/Toolchain.h"

namespace misfold {

/// Builds of one compiler, in order of time. Each has an id: the hash of its
/// commit, or the name of its file or folder.
class BuildHistory {
public:
  virtual ~BuildHistory() = default;

  /// The id of the build that the user calls `name`, or of the newest if `name`
  /// is empty.
  virtual Expected<std::string> resolve(StringRef name) = 0;
  /// The id of the build `distance` before `id`, or else of the oldest.
  virtual std::string before(const std::string &id, size_t distance) = 0;
  virtual bool isAfter(const std::string &id, const std::string &other) = 0;
  /// A name for people: "3f9a1c2 Fold scales into norms".
  virtual std::string titleOf(const std::string &id) = 0;

  /// Makes the build ready, and returns the flags that select it. An error
  /// means that this build cannot be had, though others may.
  virtual Expected<Toolchain> obtain(const std::string &id) = 0;

  /// Whether a build is like the older or the newer end of the search.
  enum Side : uint8_t { Old, New, Skip };
  using SideOf = function_ref<Expected<Side>(const std::string &id)>;
  /// Returns the first build that is on the New side. If the builds just before
  /// it were skipped, any of them may be the first, so they are returned too.
  virtual Expected<std::vector<std::string>>
  search(const std::string &oldId, const std::string &newId, SideOf sideOf) = 0;

  /// Undoes what obtain() and search() have done to the user's files. Only with
  /// `rebuilds` does it take the time to build again.
  virtual Error restore(bool /*rebuilds*/) { return Error::success(); }
};

/// The commits of the current folder's repository, which the shell command
/// `build` builds in place, into the paths of `toolchain`. Its output goes to
/// the file `log`.
Expected<std::unique_ptr<BuildHistory>>
openGitHistory(const Toolchain &toolchain, const std::string &build,
               const std::string &log);

/// The entries of `folder`, in the order of their names. Each is a build, as
/// Toolchain::withBuild() takes it.
Expected<std::unique_ptr<BuildHistory>>
openFolderHistory(const Toolchain &toolchain, const std::string &folder);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_BISECT_BUILDHISTORY_H
