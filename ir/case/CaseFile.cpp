//===- CaseFile.cpp - Reading .mlir files and their headers ---------------===//

#include "ir/case/CaseFile.h"

#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"
#include "ir/case/Functions.h"
#include "ir/case/Project.h"
#include "ir/runlines/RunLines.h"
#include "ir/verdict/CrashContext.h"
#include "support/io/Files.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace misfold {

static constexpr std::pair<StringLiteral, std::string CaseHeader::*>
    headerFields[] = {{"passes", &CaseHeader::passes},
                      {"tuning", &CaseHeader::tuning},
                      {"target", &CaseHeader::target},
                      {"device", &CaseHeader::device},
                      {"signature", &CaseHeader::signature},
                      {"features", &CaseHeader::features},
                      {"function", &CaseHeader::function}};

CaseHeader CaseHeader::of(const Case &testCase) {
  CaseHeader header{toString(testCase.recipe), toString(testCase.tuning)};
  if (testCase.inputSets.size() != 1 || testCase.inputSets.front().empty())
    return header;
  // Omit a name that is unsafe in a comment: a line break would end the
  // comment, and lit could take a colon or "END." for a directive.
  if (StringRef(testCase.entry).find_first_of("\r\n:") == StringRef::npos &&
      !testCase.entry.ends_with("END."))
    header.function = testCase.entry;
  for (const Tensor &input : testCase.inputSets.front()) {
    llvm::raw_string_ostream os(header.inputs.emplace_back());
    MLIRContext *context = testCase.module.get().getContext();
    AsmState state(context,
                   OpPrintingFlags().printLargeElementsAttrWithHex(-1));
    toAttribute(context, input).print(os, state);
  }
  return header;
}

std::vector<BugSignature> CaseHeader::signatures() const {
  std::vector<BugSignature> all = {BugSignature::parse(signature)};
  llvm::append_range(all, llvm::map_range(symptoms, BugSignature::parse));
  return all;
}

std::string CaseHeader::str() const {
  std::string text;
  for (auto [key, field] : headerFields)
    if (!(this->*field).empty())
      text += formatv("// {0}: {1}\n", key, this->*field);
  for (const std::string &symptom : symptoms)
    text += "// symptom: " + symptom + "\n";
  for (const std::string &input : inputs)
    text += "// input: " + input + "\n";
  return text;
}

/// Whether `header` was written for misfold. In someone else's lit test, a
/// comment may start with `// target:` by coincidence.
static bool isOwnHeader(const CaseHeader &header, StringRef text) {
  auto isInName = [](char c) { return llvm::isLower(c) || c == '-'; };
  return !header.target.empty() && llvm::all_of(header.target, isInName) &&
         (!header.signature.empty() || header.passes.starts_with("-") ||
          !text.contains("RUN:") || text.contains("misfold"));
}

static CaseHeader parseHeader(StringRef text) {
  CaseHeader header;
  // MLIR's lexer ends a comment at a carriage return as well as at a newline.
  SmallVector<StringRef> lines;
  llvm::SplitString(text, lines, "\r\n");
  for (StringRef line : lines) {
    line = line.trim();
    if (!line.empty() && !line.consume_front("//"))
      break;
    auto [key, value] = line.ltrim().split(':');
    value = value.trim();
    header.expectedToFail |= key == "XFAIL";
    if (key == "REQUIRES")
      header.requirements += " " + value.str();
    if (key == "input" && value.starts_with("dense<"))
      header.inputs.push_back(value.str());
    if (key == "symptom" && !BugSignature::parse(value).empty())
      header.symptoms.push_back(value.str());
    // Skip ordinary comments that happen to start with "signature:" or
    // "tuning:".
    if ((key == "signature" && value != noSignature &&
         !parseVerdict(value.split(' ').first)) ||
        (key == "tuning" && !value.starts_with("-") && value.contains(' ') &&
         value.find_first_of("({") == StringRef::npos))
      continue;
    for (auto [name, field] : headerFields)
      if (key == name)
        header.*field = value.str();
  }
  if (!isOwnHeader(header, text)) {
    header.target.clear();
    header.device.clear();
    header.function.clear();
    header.inputs.clear();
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
  // Convert CR and CRLF line endings, so that other code handles only LF.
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

/// The markers that `mlir-opt` would split `file` at. A lit test is split only
/// if a RUN line asks for that.
static std::vector<std::string> splitMarkersOf(const CaseFile &file) {
  StringRef text = file.text;
  std::vector<RunLine> runs = readRunLines(file.path, text);
  std::vector<std::string> markers;
  for (const RunLine &run : runs)
    if (!run.splitMarker.empty())
      markers.push_back(StringRef(run.splitMarker).trim().str());
  static const llvm::Regex plainFlag("(RUN|DEFINE):.*-split-input-file([^=]|$)",
                                     llvm::Regex::Newline);
  if (runs.empty() || plainFlag.match(text))
    markers.emplace_back("// -----");
  return markers;
}

/// Whether `line` heads one of the dumps of `--mlir-print-ir-after-all`.
static bool startsDump(StringRef line) {
  return line.starts_with("// -----// IR Dump ") ||
         line.starts_with("// *** IR Dump ");
}

std::vector<CaseFile> CaseFile::chunks() const {
  if (isBytecode())
    return {*this};
  std::vector<std::string> markers = splitMarkersOf(*this);
  std::vector<CaseFile> all;
  CaseFile chunk{path, "", header};
  bool hasCode = false;
  int number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    StringRef code = line.rtrim();
    bool splits =
        startsDump(code.ltrim()) ||
        (!code.contains("RUN:") && llvm::any_of(markers, [&](StringRef marker) {
          return code.consume_back(marker);
        }));
    chunk.text.append(code).push_back('\n');
    hasCode |= !code.trim().empty() && !code.ltrim().starts_with("//");
    if (!splits)
      continue;
    if (std::exchange(hasCode, false))
      all.push_back(std::move(chunk));
    chunk = {path, "", header, number + 1};
  }
  if (hasCode)
    all.push_back(std::move(chunk));
  return all;
}

/// The deepest nesting of brackets that is accepted. MLIR's recursive parser
/// overflows the stack at a depth of a few thousand.
static constexpr int maxNesting = 1000;

/// The first line, counted from 0, at which brackets nest deeper than
/// maxNesting.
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
  bool isForeign = !isBytecode() && projectOfText(text);
  if (isForeign)
    context.allowUnregisteredDialects();
  if (auto module = parseSourceString<ModuleOp>(
          isForeign ? withBuiltinFunctions(text) : text, &context, path))
    return module;
  return makeError(message + (isBytecode()
                                  ? ". If another tool has written this "
                                    "bytecode, give its text instead"
                                  : ""));
}

bool CaseFile::nestsTooDeeply() const {
  return !isBytecode() && findDeepNesting(text);
}

int CaseFile::lineOf(Operation *op) const {
  auto at = op->getLoc()->findInstanceOf<FileLineColLoc>();
  return at && !isBytecode() ? firstLine - 1 + int(at.getLine()) : 0;
}

Expected<Case> CaseFile::parseMain(MLIRContext &context) const {
  Expected<OwningOpRef<ModuleOp>> module = parse(context);
  if (!module)
    return module.takeError();
  auto entries = entriesOf(**module, "main");
  if (entries.empty() || entries.front().getNumArguments() != 0)
    return makeError(path + ": there is no @main that takes no arguments");
  Case result = caseOf(entries.front());
  result.inputSets = {Tensors()};
  return result;
}

} // namespace misfold
