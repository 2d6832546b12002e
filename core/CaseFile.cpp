//===- CaseFile.cpp - .mlir files -----------------------------------------===//

#include "core/CaseFile.h"

#include "core/Files.h"
#include "core/Functions.h"
#include "core/Stage.h"
#include "core/external/OptTool.h"

#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace misfold {

static constexpr std::pair<StringLiteral, std::string CaseHeader::*>
    headerFields[] = {{"passes", &CaseHeader::passes},
                      {"tuning", &CaseHeader::tuning},
                      {"target", &CaseHeader::target},
                      {"device", &CaseHeader::device},
                      {"signature", &CaseHeader::signature},
                      {"features", &CaseHeader::features}};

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

bool CaseFile::isBytecode() const { return text.starts_with("ML\xEFR"); }

Expected<CaseFile> CaseFile::read(StringRef path) {
  Expected<std::string> bytes = readFile(path);
  if (!bytes)
    return bytes.takeError();
  StringRef text = *bytes;
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    return makeError(path + ":1: the file is in UTF-16; save it as UTF-8");
  text.consume_front("\xEF\xBB\xBF");
  CaseFile file = fromText(path, text);
  // From here on, only a newline ends a line.
  if (!file.isBytecode() && text.contains('\r')) {
    file.text.clear();
    for (auto [i, c] : llvm::enumerate(text))
      if (c != '\r' || !text.substr(i).starts_with("\r\n"))
        file.text += c == '\r' ? '\n' : c;
  }
  return file;
}

CaseFile CaseFile::fromText(StringRef path, StringRef text) {
  return {path.str(), text.str(), parseHeader(text)};
}

std::vector<CaseFile> CaseFile::chunks() const {
  if (isBytecode())
    return {*this};
  std::vector<CaseFile> all;
  CaseFile chunk{path, "", header};
  bool hasCode = false;
  int number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (line.trim() != "// -----") {
      chunk.text.append(line).push_back('\n');
      hasCode |= !line.trim().empty() && !line.ltrim().starts_with("//");
      continue;
    }
    if (std::exchange(hasCode, false))
      all.push_back(std::move(chunk));
    chunk = {path, "", header, number + 1};
  }
  if (hasCode)
    all.push_back(std::move(chunk));
  return all;
}

/// The parser overflows its stack at some thousands.
static constexpr int maxNesting = 1000;

/// The line, from 0, at which the brackets of `text` nest too deep.
static std::optional<int> findDeepNesting(StringRef text) {
  int depth = 0, number = -1;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    bool isInString = false;
    for (size_t i = 0; i < line.size(); ++i) {
      isInString ^= line[i] == '"';
      if (isInString)
        i += line[i] == '\\';
      else if (line.substr(i).starts_with("//"))
        break;
      else if (StringRef(")]}").contains(line[i]))
        --depth;
      else if (StringRef("([{").contains(line[i]) && ++depth > maxNesting)
        return number;
    }
  }
  return std::nullopt;
}

Expected<OwningOpRef<ModuleOp>> CaseFile::parse(MLIRContext &context) const {
  if (auto line = isBytecode() ? std::nullopt : findDeepNesting(text))
    return makeError(formatv("{0}:{1}: brackets nest over {2} deep", path,
                             firstLine + *line, maxNesting));
  PhaseScope phase(Phase::Read);
  std::string message;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (!message.empty() ||
        diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    message = path;
    if (auto at = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
        at && !isBytecode())
      message +=
          formatv(":{0}:{1}", firstLine - 1 + at.getLine(), at.getColumn());
    message += ": " + diagnostic.str();
  });
  if (auto module = parseSourceString<ModuleOp>(text, &context, path))
    return module;
  return makeError(message);
}

Expected<OwningOpRef<ModuleOp>> CaseFile::parse(Compiler &compiler) const {
  Expected<OwningOpRef<ModuleOp>> module = parse(compiler.context());
  const OptTool *tool = compiler.toolFor({});
  if (module || !tool || (!isBytecode() && findDeepNesting(text)))
    return module;

  CaseFile translated = *this;
  for (bool isGeneric : {false, true}) {
    llvm::consumeError(module.takeError());
    if (Error error =
            tool->translate(text, isGeneric).moveInto(translated.text)) {
      std::string message = llvm::toString(std::move(error));
      StringRef rest = message;
      int line = 1;
      rest.consumeInteger(10, line);
      return makeError(formatv("{0}:{1}{2}", path, firstLine - 1 + line, rest));
    }
    module = translated.parse(compiler.context());
    if (module)
      return module;
  }
  std::string cause = llvm::toString(module.takeError());
  return makeError(formatv(
      "{0}:{1}: {2} reads this, but misfold cannot: {3}", path, firstLine,
      tool->title(), StringRef(cause).substr(path.size()).split(": ").second));
}

int CaseFile::lineOf(Operation *op) const {
  auto at = op->getLoc()->findInstanceOf<FileLineColLoc>();
  return at && !isBytecode() ? firstLine - 1 + int(at.getLine()) : 0;
}

Expected<Case> CaseFile::parseCase(Compiler &compiler) const {
  Expected<OwningOpRef<ModuleOp>> module = parse(compiler);
  if (!module)
    return module.takeError();
  auto entries = entriesOf(**module, "main");
  if (entries.empty() || entries.front().getNumArguments() != 0)
    return makeError(path + ": there is no @main that takes no arguments");
  Case result = caseOf(entries.front());
  result.inputSets = {Tensors()};
  if (Error error = llvm::joinErrors(
          compiler.readRecipe(header.passes).moveInto(result.recipe),
          compiler.readTuning(header.tuning).moveInto(result.tuning)))
    return makeError(path + ": " + llvm::toString(std::move(error)));
  return result;
}

} // namespace misfold
