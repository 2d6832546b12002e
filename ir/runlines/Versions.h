//===- Versions.h - What commands have made of the test file --------------===//

#ifndef MISFOLD_IR_RUNLINES_VERSIONS_H
#define MISFOLD_IR_RUNLINES_VERSIONS_H

#include "ir/runlines/FileTable.h"
#include "ir/runlines/RunLines.h"
#include "ir/runlines/Tools.h"

namespace misfold::lit {

/// The test file, and each text that commands have derived from it.
class Versions {
public:
  /// What an opt command at `line` makes of `input`. Versions that a filter has
  /// changed are left out; see findObstacle().
  Content optimize(const Content &input, const OptArguments &arguments,
                   int line);
  /// A text that comes from `input` in a way that cannot be followed. `how`
  /// completes "its input ...". `isOptimized` is for an opt tool's output.
  Content obscure(const Content &input, const std::string &how,
                  bool isOptimized = false);
  /// Notes that something other than an opt tool has read `content`.
  void consume(const Content &content);

  /// The `how` of a version in `content` that cannot be followed, or nothing.
  std::string findObstacle(const Content &content) const;
  /// Whether each version in `content` has been through an opt tool.
  bool areOptimized(const Content &content) const;
  bool isOverLimit() const;

  /// The chains of opt commands, but for those that only fed a longer chain.
  std::vector<RunLine> chains() const;

private:
  struct Version {
    RunLine run;
    bool isOptimized = false;
    bool isConsumed = false;
    bool isExtended = false;
  };
  std::vector<Version> versions{1};
  size_t passBytes = 0;
};

} // namespace misfold::lit

#endif // MISFOLD_IR_RUNLINES_VERSIONS_H
