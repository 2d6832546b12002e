//===- FileTable.cpp - Which files hold which versions of the test file ---===//

#include "ir/runlines/FileTable.h"

#include "llvm/Support/Path.h"

namespace misfold::lit {

static constexpr size_t maxFiles = 256;
static constexpr size_t maxPathBytes = 4096;

FileTable::FileTable(const TestPaths &paths) : paths(&paths) {
  write("%s", {0});
}

std::string FileTable::keyOf(StringRef word) const {
  llvm::SmallString<128> key(paths->expand(word).text);
  bool isRelative = !word.starts_with("%") && !word.starts_with("/");
  if (isRelative && !folder.empty())
    key = folder + "/" + key.str().str();
  llvm::sys::path::remove_dots(key, /*remove_dot_dot=*/true);
  return key.str().str();
}

const VersionSet *FileTable::find(StringRef word) const {
  auto file = files.find(keyOf(word));
  // A lit suite without a build folder runs each test in the test's own folder,
  // so the bare file name also refers to the test file.
  if (file == files.end() && folder.empty() && word == paths->fileName())
    file = files.find(keyOf("%s"));
  return file == files.end() ? nullptr : &file->second;
}

VersionSet FileTable::findIndirect(StringRef word) const {
  std::string keyText = keyOf(word);
  StringRef key = keyText;
  size_t firstWildcard = key.find_first_of("*?");
  StringRef afterWildcards = key.substr(key.find_last_of("*?") + 1);

  VersionSet found;
  for (const auto &[nameText, content] : files) {
    StringRef name = nameText;
    bool isInside =
        key.starts_with(name) && key.substr(name.size()).starts_with("/");
    // Treat a word as a file glob only if it has a `%` or a `/`. Otherwise its
    // `*` is more likely part of a regular expression for grep or sed.
    bool matches = firstWildcard != StringRef::npos &&
                   word.find_first_of("%/") != StringRef::npos &&
                   name.starts_with(key.take_front(firstWildcard)) &&
                   name.ends_with(afterWildcards);
    if (isInside || matches)
      found.insert(content.begin(), content.end());
  }
  // An unknown or temporary folder may hold a copy of the test file, as after
  // `cp -r %S %t`.
  bool isUnderUnknown = word.contains('$') ||
                        !paths->expand(word).unknown.empty() ||
                        key.starts_with("%t");
  if (isUnderUnknown && llvm::sys::path::filename(key) == paths->fileName())
    found.insert(0);
  return found;
}

void FileTable::write(StringRef word, const VersionSet &content) {
  if (word != "/dev/null")
    files[keyOf(word)] = content;
}

void FileTable::merge(const FileTable &other) {
  for (const auto &[name, content] : other.files)
    files[name].insert(content.begin(), content.end());
}

bool FileTable::isOverLimit() const {
  size_t versions = 0;
  for (const auto &[name, content] : files)
    versions += content.size();
  return files.size() > maxFiles || versions > 2 * maxFiles ||
         folder.size() > maxPathBytes;
}

} // namespace misfold::lit
