//===- Files.h - Reading, writing and finding files -----------------------===//

#ifndef MISFOLD_SUPPORT_IO_FILES_H
#define MISFOLD_SUPPORT_IO_FILES_H

#include "support/LLVM.h"

namespace misfold {

inline constexpr size_t maxFileBytes = size_t(128) << 20;

/// The bytes of `path`, or of stdin for "-". An error starts with `path`.
Expected<std::string> readFile(StringRef path);

/// Replaces the file at `path` in one step, so that it is never half written.
Error writeFile(StringRef path, StringRef contents);

/// The `.mlir` and `.mlirbc` files under `directory`, in order of their paths.
/// Symbolic links are followed, and a file with several paths is listed once.
Expected<std::vector<std::string>> findPrograms(StringRef directory);

/// What `diff --unified` prints, with `context` lines around each change.
Expected<std::string> unifiedDiff(StringRef before, StringRef after,
                                  int context);

/// A temporary file, which the destructor removes.
class TemporaryFile {
public:
  static Expected<std::unique_ptr<TemporaryFile>> create(StringRef contents);
  TemporaryFile() = default;
  TemporaryFile(const TemporaryFile &) = delete;
  ~TemporaryFile();

  StringRef path() const { return name; }
  std::string read() const;

private:
  llvm::SmallString<64> name;
};

/// A temporary folder, which the destructor removes with its contents.
class TemporaryFolder {
public:
  static Expected<std::unique_ptr<TemporaryFolder>> create();
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  std::string pathOf(const Twine &file) const {
    return (name + "/" + file).str();
  }

private:
  llvm::SmallString<64> name;
};

} // namespace misfold

#endif // MISFOLD_SUPPORT_IO_FILES_H
