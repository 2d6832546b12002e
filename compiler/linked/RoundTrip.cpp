//===- RoundTrip.cpp - Steps that write IR out and read it back -----------===//

#include "compiler/linked/RoundTrip.h"
#include "ir/case/Case.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace misfold {

static std::string print(ModuleOp module, bool isGeneric) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module.print(os,
               OpPrintingFlags().printGenericOpForm(isGeneric).useLocalScope());
  return text;
}

/// An InvalidIR failure in the verifier's style: "'dialect.name' op `what`".
/// The op's name is taken from `line`, or else from `what`, which has the
/// parser's message and helps when an op spans several lines.
static Failure complain(StringRef line, const Twine &what) {
  std::string text = (line + " " + what).str();
  SmallVector<StringRef> name;
  if (!llvm::Regex("[a-z_]+\\.[a-z_0-9.]+").match(text, &name))
    return {Verdict::InvalidIR, ("the program " + what).str()};
  return invalidOp(name.front().str(), what.str());
}

static std::variant<OwningOpRef<ModuleOp>, Failure>
parse(StringRef text, StringRef form, MLIRContext *context) {
  std::optional<Failure> failure;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (failure || diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    SmallVector<StringRef> lines;
    text.split(lines, '\n');
    auto at = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
    failure = complain(
        at && at.getLine() - 1 < lines.size() ? lines[at.getLine() - 1] : "",
        "cannot be read back from " + form + ": " +
            StringRef(diagnostic.str()).split('\n').first);
  });
  if (auto module = parseSourceString<ModuleOp>(text, context))
    return module;
  return failure.value_or(complain("", "cannot be read back from " + form));
}

/// Removes affine maps and sets from `line`. The parser simplifies affine
/// expressions, so they may come back different but equivalent.
static std::string withoutAffineExpressions(StringRef line) {
  std::string rest;
  while (true) {
    size_t start = std::min(line.find("affine_map<"), line.find("affine_set<"));
    rest += line.take_front(start);
    if (start == StringRef::npos)
      return rest;
    line = line.drop_front(start).split(")>").second;
  }
}

/// Removes the numbers that a context appends to the name of a resource when it
/// reads that name again.
static std::string withoutResourceNumbers(std::string line) {
  static const llvm::Regex number("(dense_resource<[^>]*)_[0-9]+(\"?>)");
  while (number.match(line))
    line = number.sub("\\1\\2", line);
  return line;
}

static std::optional<Failure> compare(StringRef reference, StringRef written,
                                      StringRef form, MLIRContext *context) {
  auto read = parse(written, form, context);
  if (auto *failure = std::get_if<Failure>(&read))
    return *failure;
  std::string text = print(*std::get<0>(read), /*isGeneric=*/true);
  SmallVector<StringRef> before, after;
  reference.split(before, '\n');
  StringRef(text).split(after, '\n');
  for (auto [was, is] : llvm::zip(before, after))
    if (withoutResourceNumbers(withoutAffineExpressions(was)) !=
        withoutResourceNumbers(withoutAffineExpressions(is)))
      return complain(was, "comes back from " + form + " as " + is.trim());
  return std::nullopt;
}

std::optional<Failure> roundTrip(const Step &step, ModuleOp module) {
  MLIRContext *context = module.getContext();
  std::string text = print(module, step.name == verifyRoundTripStep);
  if (step.name == reparseStep) {
    auto read =
        parse(StringRef(text).contains("dense_resource<") ? printProgram(module)
                                                          : text,
              "its custom form", context);
    if (auto *failure = std::get_if<Failure>(&read))
      return *failure;
    module.getBodyRegion().takeBody(std::get<0>(read)->getBodyRegion());
    return std::nullopt;
  }
  if (auto failure = compare(text, text, "its generic form", context))
    return failure;
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  if (failed(writeBytecodeToFile(module, os)))
    return complain("", "cannot be written as bytecode");
  return compare(text, bytes, "bytecode", context);
}

} // namespace misfold
