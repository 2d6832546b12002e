//===- FileTable.h - The files that hold a form of the test ---------------===//

#ifndef MISFOLD_IR_RUNLINES_FILETABLE_H
#define MISFOLD_IR_RUNLINES_FILETABLE_H

#include "ir/runlines/Substitutions.h"

#include <map>
#include <set>

namespace misfold::lit {

/// What a pipe or a file holds: the numbers of versions of the test file, where
/// 0 is the file itself. There are several if a `%if` decides which. Text that
/// does not come from the test file has none.
using Content = std::set<size_t>;

/// The test file, and the files that the RUN lines have written so far. All
/// methods take shell words with lit's paths not yet expanded.
class FileTable {
public:
  explicit FileTable(const TestPaths &paths);

  /// The content of the file `word`; null if the script has not written it.
  const Content *find(StringRef word) const;
  /// The contents that `word` may reach without naming their file exactly: as a
  /// glob, a path in a folder that a tool filled, or under an unknown folder.
  Content findIndirect(StringRef word) const;

  void write(StringRef word, const Content &content);
  void remove(StringRef word) { files.erase(keyOf(word)); }
  void changeFolder(StringRef word) { folder = keyOf(word); }
  /// Adds what the files hold after another branch of a `%if`.
  void merge(const FileTable &other);

  /// Whether it has grown so large that look-ups would be slow.
  bool isOverLimit() const;

private:
  std::string keyOf(StringRef word) const;

  const TestPaths *paths;
  std::map<std::string, Content> files;
  /// Where `cd` has led; empty at first.
  std::string folder;
};

} // namespace misfold::lit

#endif // MISFOLD_IR_RUNLINES_FILETABLE_H
