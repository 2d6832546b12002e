//===- CaseFile.h - Cases as .mlir files ----------------------------------===//
//
// A file is a case if it has a `@main` that takes no arguments. Comments of the
// form `// key: value`, above the first op, may say how to judge it.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CORE_CASEFILE_H
#define MISFOLD_CORE_CASEFILE_H

#include "core/Case.h"
#include "core/Compiler.h"

namespace misfold {

struct CaseHeader {
  /// `// passes:` the recipe, as `--passes` takes it.
  std::string passes;
  /// `// tuning:` as `--tuning` takes it.
  std::string tuning;
  /// `// target:` the target that the file was found on.
  std::string target;
  /// `// device:` "cuda" if it takes a real GPU to show the finding.
  std::string device;
  /// `// signature:` the finding that the file gave when it was written.
  std::string signature;
  /// lit's `// REQUIRES:`.
  std::string requirements;
  /// lit's `// XFAIL:`, which marks the file of an open bug.
  bool expectedToFail = false;

  /// The lines that are not lit's, where they are not empty.
  std::string str() const;
};

struct CaseFile {
  std::string path;
  std::string text;
  CaseHeader header;

  /// Reads `path`, or the standard input for "-". Does not run MLIR's parser.
  static Expected<CaseFile> read(StringRef path);

  static CaseFile fromText(StringRef path, StringRef text);

  /// Parses and verifies the text. Errors give file, line and cause.
  Expected<OwningOpRef<ModuleOp>> parse(mlir::MLIRContext &context) const;

  /// `@main` and the functions that it reaches. The recipe is `passes`, or else
  /// the header's; the tuning is the header's.
  Expected<Case> parseCase(Compiler &compiler,
                           const std::optional<Recipe> &passes = {}) const;
};

} // namespace misfold

#endif // MISFOLD_CORE_CASEFILE_H
