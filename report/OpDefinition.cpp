//===- OpDefinition.cpp - What MLIR's definition of an op says ------------===//

#include "report/OpDefinition.h"

#include "compiler/Toolchain.h"
#include "support/io/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace misfold {

/// The description of the op with this `mnemonic` among the `records`.
static std::string findDescription(StringRef records, StringRef mnemonic) {
  llvm::Regex start("^[A-Za-z0-9_]+[[:space:]]*:[[:space:]]*[A-Za-z0-9_]*Op[A-"
                    "Za-z0-9_]*<[[:space:]]*\"" +
                    llvm::Regex::escape(mnemonic) + "\"");
  for (StringRef record : llvm::split(records, "\ndef ")) {
    if (!start.match(record))
      continue;
    StringRef description =
        record.split("let description = [{").second.split("}]").first.trim();
    SmallVector<StringRef> words;
    llvm::SplitString(description.split("\n\n").first, words);
    return llvm::join(words, " ");
  }
  return "";
}

std::string descriptionOfOp(StringRef name) {
  using llvm::sys::path::parent_path;
  auto [dialect, mnemonic] = name.split('.');
  // The folders of most dialects have their names, in another case.
  std::string folder = dialect == "cf" ? "controlflow" : dialect.str();
  std::erase(folder, '_');
  std::string root = parent_path(parent_path(Toolchain().opt())).str() +
                     "/include/mlir/Dialect/";
  std::error_code code;
  for (llvm::sys::fs::recursive_directory_iterator entry(root, code), end;
       !code && entry != end; entry.increment(code)) {
    StringRef path = entry->path();
    if (!path.ends_with(".td") ||
        !path.substr(root.size()).starts_with_insensitive(folder + "/IR/"))
      continue;
    if (std::string found = findDescription(
            llvm::expectedToOptional(readFile(path)).value_or(""), mnemonic);
        !found.empty())
      return found;
  }
  return "";
}

} // namespace misfold
