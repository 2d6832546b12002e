//===- Terminal.h - Colour, and text that is safe to show -----------------===//

#ifndef MISFOLD_SUPPORT_IO_TERMINAL_H
#define MISFOLD_SUPPORT_IO_TERMINAL_H

#include "support/LLVM.h"

namespace misfold {

enum class Colour : uint8_t {
  Bold = 1,
  Faint,
  Red = 31,
  Green,
  Yellow,
  Cyan = 36
};

/// Whether `os` is a terminal that can redraw a line.
bool isInteractive(const raw_ostream &os);

/// `text` for `os`: in colour if that is a terminal, unless NO_COLOR is set.
std::string paint(const raw_ostream &os, Colour colour, const Twine &text);

/// `text` with each control character but a newline or a tab spelled out, so
/// that a user's file cannot drive the terminal.
std::string printable(StringRef text);

/// "1 hit", "1,200 hits"
std::string counted(int64_t count, StringRef noun);

} // namespace misfold

#endif // MISFOLD_SUPPORT_IO_TERMINAL_H
