//===- CaseFile.cpp - Cases as .mlir files --------------------------------===//

#include "core/CaseFile.h"

#include "core/Stage.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;

namespace misfold {

static constexpr std::pair<StringLiteral, std::string CaseHeader::*>
    headerFields[] = {{"passes", &CaseHeader::passes},
                      {"tuning", &CaseHeader::tuning},
                      {"target", &CaseHeader::target},
                      {"device", &CaseHeader::device},
                      {"signature", &CaseHeader::signature}};

std::string CaseHeader::str() const {
  std::string text;
  for (auto [key, field] : headerFields)
    if (!(this->*field).empty())
      text += formatv("// {0}: {1}\n", key, this->*field);
  return text;
}

static CaseHeader parseHeader(StringRef text) {
  CaseHeader header;
  // MLIR ends a comment at either character.
  SmallVector<StringRef> lines;
  llvm::SplitString(text, lines, "\r\n");
  for (StringRef line : lines) {
    line = line.trim();
    if (!line.empty() && !line.consume_front("//"))
      break;
    auto [key, value] = line.ltrim().split(':');
    header.expectedToFail |= key == "XFAIL";
    if (key == "REQUIRES")
      header.requirements += value;
    for (auto [name, field] : headerFields)
      if (key == name)
        header.*field = value.trim().str();
  }
  return header;
}

Expected<CaseFile> CaseFile::read(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return makeError(path + ": " + buffer.getError().message());
  StringRef text = (*buffer)->getBuffer();
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    return makeError(path + ": the file is in UTF-16; save it as UTF-8");
  text.consume_front("\xEF\xBB\xBF");
  return fromText(path, text);
}

CaseFile CaseFile::fromText(StringRef path, StringRef text) {
  return {path.str(), text.str(), parseHeader(text)};
}

Expected<OwningOpRef<ModuleOp>> CaseFile::parse(MLIRContext &context) const {
  PhaseScope phase(Phase::Read);
  std::string message;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (!message.empty() ||
        diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    message = path;
    if (auto at = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>())
      message += formatv(":{0}:{1}", at.getLine(), at.getColumn());
    message += ": " + diagnostic.str();
  });
  if (auto module = parseSourceString<ModuleOp>(text, &context, path))
    return module;
  return makeError(message);
}

static void eraseUnreachableFunctions(ModuleOp module, Operation *entry) {
  llvm::SetVector<Operation *> reached;
  reached.insert(entry);
  for (size_t i = 0; i < reached.size(); ++i) {
    auto uses = SymbolTable::getSymbolUses(reached[i]);
    if (!uses)
      return;
    for (const SymbolTable::SymbolUse &use : *uses)
      if (Operation *symbol = module.lookupSymbol(use.getSymbolRef()))
        reached.insert(symbol);
  }
  for (auto function :
       llvm::make_early_inc_range(module.getOps<func::FuncOp>()))
    if (!reached.contains(function))
      function.erase();
}

Expected<Case> CaseFile::parseCase(Compiler &compiler,
                                   const std::optional<Recipe> &passes) const {
  Case result{nullptr, "main", {Tensors()}};
  if (passes)
    result.recipe = *passes;
  else if (Error error =
               compiler.readRecipe(header.passes).moveInto(result.recipe))
    return makeError(path +
                     ": '// passes:': " + llvm::toString(std::move(error)));
  if (Error error = compiler.readRecipe(header.tuning).moveInto(result.tuning))
    return makeError(path +
                     ": '// tuning:': " + llvm::toString(std::move(error)));
  if (Error error = parse(compiler.context()).moveInto(result.module))
    return error;
  FunctionOpInterface main = result.function();
  if (!main || main.isExternal())
    return makeError(path + ": there is no function @main to run");
  if (main.getNumArguments() != 0)
    return makeError(path + ": @main must take no arguments");
  eraseUnreachableFunctions(*result.module, main);
  return result;
}

} // namespace misfold
