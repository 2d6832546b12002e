//===- Markup.h - Text that stays text in Markdown and XML ----------------===//

#ifndef MISFOLD_SUPPORT_IO_MARKUP_H
#define MISFOLD_SUPPORT_IO_MARKUP_H

#include "support/LLVM.h"

namespace misfold {

namespace markdown {
/// On one line, for a paragraph, a heading or a cell.
std::string text(StringRef text);
/// On one line, as code; not for a cell.
std::string code(StringRef text);
/// A fenced block, with its last newline.
std::string block(StringRef language, StringRef text);
} // namespace markdown

/// For an element or an attribute. What XML cannot hold is spelled out.
std::string xmlText(StringRef text);

} // namespace misfold

#endif // MISFOLD_SUPPORT_IO_MARKUP_H
