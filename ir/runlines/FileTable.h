//===- FileTable.h - Which files hold which versions of the test file -----===//

#ifndef MISFOLD_IR_RUNLINES_FILETABLE_H
#define MISFOLD_IR_RUNLINES_FILETABLE_H

#include "ir/runlines/Substitutions.h"

#include <map>
#include <set>

namespace misfold::lit {

/// The versions of the test file that a pipe or a file may hold, as indices
/// into Versions. Version 0 is the unmodified file. There are several if a
/// `%if` decides which, and none for text that does not come from the test
/// file.
using VersionSet = std::set<size_t>;

/// A model of the file system: the test file, and the files that the RUN lines
/// have written so far. Methods take shell words in which lit's paths, such as
/// `%s`, are not yet expanded.
class FileTable {
public:
  explicit FileTable(const TestPaths &paths);

  /// The versions in the file `word`, or null if it is neither the test file
  /// nor a file that the script has written.
  const VersionSet *find(StringRef word) const;
  /// The versions that `word` may refer to without naming a known file exactly:
  /// through a glob, a path inside a folder that a tool filled, or the test's
  /// file name under an unknown folder.
  VersionSet findIndirect(StringRef word) const;

  void write(StringRef word, const VersionSet &content);
  void remove(StringRef word) { files.erase(keyOf(word)); }
  void changeFolder(StringRef word) { folder = keyOf(word); }
  /// Adds the versions in `other`, the table after another branch of a `%if`.
  void merge(const FileTable &other);

  /// Whether the table has grown so large that lookups would be slow.
  bool isOverLimit() const;

private:
  std::string keyOf(StringRef word) const;

  const TestPaths *paths;
  std::map<std::string, VersionSet> files;
  /// The working directory set by `cd`; empty before the first `cd`.
  std::string folder;
};

} // namespace misfold::lit

#endif // MISFOLD_IR_RUNLINES_FILETABLE_H
