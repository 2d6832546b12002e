//===- CaseFile.h - .mlir files -------------------------------------------===//
//
// Comments of the form `// key: value`, above the first op, may say how to
// judge a file.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_CASE_CASEFILE_H
#define MISFOLD_IR_CASE_CASEFILE_H

#include "compiler/Compiler.h"
#include "ir/case/Case.h"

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
  /// `// features:` those that the bug is known to show with, beside the
  /// file's own.
  std::string features;
  /// lit's `// REQUIRES:`.
  std::string requirements;
  /// lit's `// XFAIL:`, which marks the file of an open bug.
  bool expectedToFail = false;

  /// `// function:` the one function to judge, and `// input:` once for each of
  /// its arguments, for a case that no `@main` can call.
  std::string function;
  std::vector<std::string> inputs;

  /// The recipe and the tuning of `testCase`, and its inputs if it has just one
  /// set of them.
  static CaseHeader of(const Case &testCase);

  /// The lines that are not lit's, where they are not empty.
  std::string str() const;
};

/// A file, or one chunk of it.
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

  /// The parts between split markers, or between the headings of IR dumps, that
  /// have more than comments in them.
  std::vector<CaseFile> chunks() const;

  /// Parses and verifies the text. Errors give file, line and cause.
  Expected<OwningOpRef<ModuleOp>> parse(mlir::MLIRContext &context) const;
  /// The same; but what the linked MLIR cannot read, the compiler's tool
  /// may, or that of the project whose dialects it uses.
  Expected<OwningOpRef<ModuleOp>> parse(Compiler &compiler) const;

  /// The line of the file that a parsed op is at; 0 if it does not say.
  int lineOf(Operation *op) const;

  /// `@main`, which takes no arguments, and the functions that it reaches. The
  /// recipe and the tuning are the header's.
  Expected<Case> parseCase(Compiler &compiler) const;
};

} // namespace misfold

#endif // MISFOLD_IR_CASE_CASEFILE_H
