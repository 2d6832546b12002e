//===- Markup.cpp - Escaping text for Markdown and XML --------------------===//

#include "support/io/Markup.h"

#include "support/io/Terminal.h"

namespace misfold {

static std::string wellFormed(StringRef text) {
  return printable(json::isUTF8(text) ? text.str() : json::fixUTF8(text));
}

static std::string oneLine(StringRef text) {
  std::string line = wellFormed(text.trim());
  std::ranges::replace(line, '\n', ' ');
  return line;
}

std::string markdown::text(StringRef text) {
  std::string escaped;
  for (char c : oneLine(text))
    escaped += (StringRef("\\`*_[]<>&|#~$!@").contains(c) ? "\\" : "") +
               std::string(1, c);
  return escaped;
}

/// A run of at least `least` backticks that is longer than any run in `text`.
static std::string fenceFor(StringRef text, size_t least) {
  std::string fence(least, '`');
  while (text.contains(fence))
    fence += '`';
  return fence;
}

std::string markdown::code(StringRef text) {
  std::string fence = fenceFor(text, 1), space = text.contains('`') ? " " : "";
  return fence + space + oneLine(text) + space + fence;
}

std::string markdown::block(StringRef language, StringRef text) {
  std::string fence = fenceFor(text, 3);
  return fence + language.str() + "\n" + wellFormed(text.trim()) + "\n" +
         fence + "\n";
}

std::string xmlText(StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream os(escaped);
  llvm::printHTMLEscaped(wellFormed(text), os);
  // XML forbids U+FFFE and U+FFFF, although they are valid UTF-8.
  for (const char *bytes : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    for (size_t at = 0; (at = escaped.find(bytes, at)) != std::string::npos;)
      escaped.replace(at, 3, "\xEF\xBF\xBD");
  return escaped;
}

} // namespace misfold
