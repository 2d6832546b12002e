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

/// printable(`text`), in colour if `os` is a terminal and NO_COLOR is unset.
std::string paint(const raw_ostream &os, Colour colour, const Twine &text);

/// `text` with each control character except newline and tab written in hex, so
/// that a user's file cannot send escape sequences to the terminal.
std::string printable(StringRef text);

/// A count with its noun: "1 hit", "1,200 hits".
std::string counted(int64_t count, StringRef noun);

/// The first few of `names`: "a, b, c and 7 more".
std::string listBriefly(ArrayRef<std::string> names);

} // namespace misfold

#endif // MISFOLD_SUPPORT_IO_TERMINAL_H
