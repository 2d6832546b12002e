//===- Files.cpp - Reading, writing and finding files ---------------------===//

#include "support/io/Files.h"
#include "support/process/Subprocess.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <random>
#include <set>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace misfold {

Expected<std::string> readFile(StringRef path) {
  auto named = [&](Error error) {
    return makeError(path + ": " + llvm::toString(std::move(error)));
  };
  Expected<fs::file_t> file =
      path == "-" ? fs::getStdinHandle() : fs::openNativeFileForRead(path);
  if (!file)
    return named(file.takeError());
  llvm::scope_exit closer([&] {
    if (path != "-")
      close(*file);
  });

  // Read in pieces, since the size of a pipe or a device is not known.
  std::string bytes;
  for (std::vector<char> piece(1 << 16); bytes.size() <= maxFileBytes;) {
    Expected<size_t> size = fs::readNativeFile(*file, piece);
    if (!size)
      return named(size.takeError());
    if (*size == 0)
      return bytes;
    bytes.append(piece.data(), *size);
  }
  return makeError(formatv("{0}: the file is over the limit of {1} MB", path,
                           maxFileBytes >> 20));
}

static std::error_code writeInPlace(StringRef path, StringRef contents) {
  std::error_code code;
  llvm::raw_fd_ostream os(path, code);
  if (code)
    return code;
  os << contents;
  os.flush();
  code = os.error();
  os.clear_error();
  return code;
}

/// Writes a temporary file and renames it to `path`. llvm::writeToOutput() does
/// the same, but would replace each '%' in `path` with a random digit.
static std::error_code replaceFile(StringRef path, StringRef contents) {
  std::string draft = formatv("{0}.{1:x-}.tmp", path, std::random_device()());
  std::error_code code = writeInPlace(draft, contents);
  if (!code)
    code = fs::rename(draft, path);
  if (code)
    std::ignore = fs::remove(draft);
  return code;
}

Error writeFile(StringRef path, StringRef contents) {
  if (path == "-") {
    llvm::outs() << contents;
    return Error::success();
  }
  // Renaming over a pipe or a device, such as /dev/null, would destroy it.
  bool isSpecial = false;
  std::ignore = fs::is_other(path, isSpecial);
  std::error_code code =
      isSpecial ? writeInPlace(path, contents) : replaceFile(path, contents);
  return code ? llvm::createFileError(path, code) : Error::success();
}

Expected<std::vector<std::string>> findPrograms(StringRef directory) {
  std::vector<std::string> paths;
  // Paths are visited in order of how many symbolic links they pass through, so
  // that a file with several paths is listed under its most direct path.
  std::set<std::pair<int, std::string>> pending = {{0, directory.str()}};
  llvm::StringSet<> visited;
  while (!pending.empty()) {
    auto [links, path] = pending.extract(pending.begin()).value();
    bool isFolder = path == directory || fs::is_directory(path);
    if (!isFolder && !path.ends_with(".mlir") && !path.ends_with(".mlirbc"))
      continue;
    // A dangling link has no real path. It is listed, so that reading it fails.
    llvm::SmallString<128> realPath;
    if (!fs::real_path(path, realPath) && !visited.insert(realPath).second)
      continue;
    if (!isFolder) {
      paths.push_back(path);
      continue;
    }

    std::error_code code;
    for (fs::directory_iterator entry(path, code, /*follow_symlinks=*/false),
         end;
         !code && entry != end; entry.increment(code))
      pending.emplace(links + fs::is_symlink_file(entry->path()),
                      entry->path());
    if (code)
      return makeError(path + ": " + code.message());
  }
  llvm::sort(paths);
  return paths;
}

Expected<std::unique_ptr<TemporaryFile>>
TemporaryFile::create(StringRef contents) {
  auto file = std::make_unique<TemporaryFile>();
  if (auto code = fs::createTemporaryFile("misfold", "", file->name))
    return makeError("cannot create a temporary file: " + code.message());
  if (Error error = writeFile(file->name, contents))
    return error;
  return file;
}

TemporaryFile::~TemporaryFile() { ::remove(name.c_str()); }

std::string TemporaryFile::read() const {
  auto buffer = llvm::MemoryBuffer::getFile(name);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

Expected<std::string> unifiedDiff(StringRef before, StringRef after,
                                  int context) {
  auto file = TemporaryFile::create(before);
  if (!file)
    return file.takeError();
  Expected<ProgramResult> diff = runProgram(
      {"diff", "--unified=" + std::to_string(context), "--label=before",
       "--label=after", (*file)->path().str(), "-"},
      after, {});
  if (!diff)
    return diff.takeError();
  return diff->output;
}

Expected<std::unique_ptr<TemporaryFolder>> TemporaryFolder::create() {
  auto folder = std::make_unique<TemporaryFolder>();
  if (std::error_code code =
          llvm::sys::fs::createUniqueDirectory("misfold", folder->name)) {
    folder->name.clear();
    return makeError("cannot create a temporary folder: " + code.message());
  }
  return folder;
}

TemporaryFolder::~TemporaryFolder() {
  if (!name.empty())
    std::ignore = llvm::sys::fs::remove_directories(name);
}

} // namespace misfold
