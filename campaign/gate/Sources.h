//===- Sources.h - The user's source files, as git knows them -------------===//

#ifndef MISFOLD_CAMPAIGN_GATE_SOURCES_H
#define MISFOLD_CAMPAIGN_GATE_SOURCES_H

#include "ir/verdict/Judgement.h"

namespace misfold {

/// The paths of the files that differ between the working tree and `revision`,
/// other than documentation.
Expected<std::vector<std::string>> filesChangedSince(StringRef revision);

struct SourceLine {
  /// Relative to the root of the repository.
  std::string file;
  int line = 0;
};

/// Where the current folder's repository defines the pattern of `culprit`, or
/// else names its pass. In the latter case, if that file differs from the
/// revision `since`, this is the first line that differs.
std::optional<SourceLine> findSourceOf(const Culprit &culprit, StringRef since);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_GATE_SOURCES_H
