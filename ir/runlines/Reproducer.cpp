//===- Reproducer.cpp - Read the pipeline of an MLIR crash reproducer -----===//

#include "ir/runlines/RunLines.h"
#include "ir/runlines/Script.h"
#include "support/process/Subprocess.h"

#include "llvm/ADT/StringExtras.h"

namespace misfold {

/// Skips whitespace and comments, and removes and returns the next token of
/// `text`: a string literal, an identifier, `{-#` or one other character.
/// Returns an empty token at the end of the text.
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

/// Decodes the escape sequences in the body of an MLIR string literal.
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

/// Reads external_resources.mlir_reproducer.pipeline from the `{-# ... #-}`
/// section at the end of an MLIR file.
static std::optional<std::string> pipelineOfResource(StringRef text) {
  for (StringRef token; (token = consumeToken(text)) != "{-#";)
    if (token.empty())
      return std::nullopt;

  // `scopes` holds the key of each enclosing dictionary, and `key` the most
  // recent key.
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

/// Reads the older reproducer format, from before MLIR had resources, whose
/// first line is "// configuration:" followed by the flags for `mlir-opt`.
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
