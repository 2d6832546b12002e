//===- Reproducer.cpp - The pipeline in a crash reproducer ----------------===//

#include "ir/runlines/RunLines.h"
#include "ir/runlines/Script.h"
#include "support/process/Subprocess.h"

#include "llvm/ADT/StringExtras.h"

namespace misfold {

/// Removes the next token from `text`, past any comments: a string literal, an
/// identifier, `{-#` or one character. Empty at the end of the text.
static StringRef consumeToken(StringRef &text) {
  while ((text = text.ltrim()).starts_with("//"))
    text = text.split('\n').second;
  size_t size =
      text.find_if_not([](char c) { return llvm::isAlnum(c) || c == '_'; });
  if (text.starts_with("{-#"))
    size = 3;
  else if (text.starts_with("\""))
    size = lit::stringLiteralSize(text).value_or(text.find('\n'));
  StringRef token = text.take_front(std::max<size_t>(size, 1));
  text = text.drop_front(token.size());
  return token;
}

/// The bytes that the inside of an MLIR string literal stands for.
static std::string unescape(StringRef text) {
  std::string bytes;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = text[i];
    if (byte == '\\' && i + 1 < text.size()) {
      char c = text[++i];
      if (i + 1 < text.size() &&
          llvm::tryGetHexFromNibbles(c, text[i + 1], byte))
        ++i;
      else
        byte = c == 'n' ? '\n' : c == 't' ? '\t' : c;
    }
    bytes += char(byte);
  }
  return bytes;
}

static std::optional<std::string> pipelineOfResource(StringRef text) {
  for (StringRef token; (token = consumeToken(text)) != "{-#";)
    if (token.empty())
      return std::nullopt;

  // The keys of the dictionaries that are open, and the latest key in them.
  SmallVector<StringRef> scopes;
  StringRef key, previous;
  for (StringRef token; !(token = consumeToken(text)).empty();
       previous = token) {
    if (token == ":")
      key = previous.trim('"');
    else if (token == "{")
      scopes.push_back(key);
    else if (token == "}" && !scopes.empty())
      scopes.pop_back();
    else if (previous == ":" && key == "pipeline" && scopes.size() == 2 &&
             scopes[0] == "external_resources" &&
             scopes[1] == "mlir_reproducer" && token.starts_with("\"") &&
             lit::stringLiteralSize(token))
      return unescape(token.drop_front().drop_back());
  }
  return std::nullopt;
}

/// Before MLIR had resources, a reproducer began with the flags for `mlir-opt`.
static std::optional<std::string> pipelineOfFirstLine(StringRef text) {
  StringRef line = text.split('\n').first;
  if (!line.consume_front("// configuration:"))
    return std::nullopt;
  for (StringRef word : splitCommand(line))
    if (word = word.ltrim('-'); word.consume_front("pass-pipeline="))
      return word.str();
  return std::nullopt;
}

std::optional<std::string> reproducerPipeline(StringRef text) {
  std::optional<std::string> pipeline;
  if (text.contains("mlir_reproducer"))
    pipeline = pipelineOfResource(text);
  return pipeline ? pipeline : pipelineOfFirstLine(text);
}

} // namespace misfold
