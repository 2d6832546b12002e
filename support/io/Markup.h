//===- Markup.h - Escaping text for Markdown and XML ----------------------===//

#ifndef MISFOLD_SUPPORT_IO_MARKUP_H
#define MISFOLD_SUPPORT_IO_MARKUP_H

#include "support/LLVM.h"

namespace misfold {

namespace markdown {
/// `text` escaped and on one line, for a paragraph, heading or table cell.
std::string text(StringRef text);
/// `text` as inline code. Not for table cells, since '|' is not escaped.
std::string code(StringRef text);
/// `text` as a fenced code block, ending with a newline.
std::string block(StringRef language, StringRef text);
} // namespace markdown

/// `text` escaped for an XML element or attribute. Control characters are
/// written in hex, and invalid characters become U+FFFD.
std::string xmlText(StringRef text);

} // namespace misfold

#endif // MISFOLD_SUPPORT_IO_MARKUP_H
