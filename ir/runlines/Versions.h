//===- Versions.h - Texts derived from the test file by RUN lines ---------===//

#ifndef MISFOLD_IR_RUNLINES_VERSIONS_H
#define MISFOLD_IR_RUNLINES_VERSIONS_H

#include "ir/runlines/FileTable.h"
#include "ir/runlines/RunLines.h"
#include "ir/runlines/Tools.h"

namespace misfold::lit {

/// Numbers the test file (version 0) and each text that commands derive from
/// it. A version is either the result of a known list of passes, or opaque:
/// derived in a way that cannot be followed.
class Versions {
public:
  /// Returns the versions that an opt command at `line` makes from `input`.
  /// Opaque inputs yield nothing; the caller reports them with findObstacle().
  VersionSet applyOpt(const VersionSet &input, const OptArguments &arguments,
                      int line);
  /// Returns an opaque version derived from `input`. `how` completes the
  /// message "the input of TOOL ...", as in "went through 'sed'". Set
  /// `isOptimized` for the output of an opt tool.
  VersionSet deriveOpaque(const VersionSet &input, const std::string &how,
                          bool isOptimized = false);
  /// Records that a command other than a followed opt tool reads `content`. The
  /// chain that produced it is then reported even if a later opt command
  /// extends it.
  void markConsumed(const VersionSet &content);

  /// The `how` of the first opaque version in `content`, or an empty string.
  std::string findObstacle(const VersionSet &content) const;
  /// Whether each version in `content` has been through an opt tool.
  bool areOptimized(const VersionSet &content) const;
  bool isOverLimit() const;

  /// The chains of opt commands, except those whose output is used only as the
  /// input of another opt command.
  std::vector<RunLine> chains() const;

private:
  struct Version {
    RunLine run;
    bool isOptimized = false;
    bool isConsumed = false;
    bool isInputOfOpt = false;
  };
  std::vector<Version> versions{1};
  size_t passBytes = 0;
};

} // namespace misfold::lit

#endif // MISFOLD_IR_RUNLINES_VERSIONS_H
