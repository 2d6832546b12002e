//===- CaseFile.h - Reading .mlir files and their headers -----------------===//
//
// A file may start with a header: comments of the form `// key: value`, above
// the first op, that say how to judge the file.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_CASE_CASEFILE_H
#define MISFOLD_IR_CASE_CASEFILE_H

#include "ir/case/Case.h"
#include "ir/verdict/BugSignature.h"

namespace misfold {

/// The `// signature:` of a test that makes no finding known, because its real
/// signature would fit other bugs too.
inline constexpr llvm::StringLiteral noSignature = "none";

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
  /// `// symptom:` once for each other signature that the same bug has.
  std::vector<std::string> symptoms;
  /// `// features:` more Features that the bug is known to occur with, besides
  /// those of the program in the file.
  std::string features;
  /// lit's `// REQUIRES:`.
  std::string requirements;
  /// lit's `// XFAIL:`, which marks the file of an open bug.
  bool expectedToFail = false;

  /// `// function:` the one function to judge, and `// input:` once for each of
  /// its arguments, for a case that no `@main` can call.
  std::string function;
  std::vector<std::string> inputs;

  /// The header that records the recipe and tuning of `testCase`, and also its
  /// entry and inputs if it has exactly one input set.
  static CaseHeader of(const Case &testCase);

  /// `signature`, which may be empty, and then the `symptoms`.
  std::vector<BugSignature> signatures() const;

  /// The header as comment lines. Empty fields, and lit's `REQUIRES` and
  /// `XFAIL`, are left out.
  std::string str() const;
};

/// A whole file, or one of its chunks().
struct CaseFile {
  std::string path;
  /// MLIR's text, or its bytecode.
  std::string text;
  CaseHeader header;
  /// The line of the file that `text` starts at.
  int firstLine = 1;

  /// Reads `path`, or the standard input for "-". Does not run MLIR's parser.
  static Expected<CaseFile> read(StringRef path);

  static CaseFile fromText(StringRef path, StringRef text);

  bool isBytecode() const;

  /// Splits the file at `--split-input-file` markers and at the headings of IR
  /// dumps. Parts that hold only comments are dropped.
  std::vector<CaseFile> chunks() const;

  /// Parses and verifies the text. Errors give file, line and cause.
  Expected<OwningOpRef<ModuleOp>> parse(mlir::MLIRContext &context) const;
  /// Whether the text nests so deeply that MLIR's parser could overflow its
  /// stack. parse() rejects such a file.
  bool nestsTooDeeply() const;
  /// The line of the file that `op` was parsed from; 0 if that is unknown.
  int lineOf(Operation *op) const;
  /// The case that calls `@main`, which must take no arguments. It has the
  /// functions that `@main` reaches, and no recipe.
  Expected<Case> parseMain(mlir::MLIRContext &context) const;
};

} // namespace misfold

#endif // MISFOLD_IR_CASE_CASEFILE_H
