//===- Terminal.cpp - Colour, and text that is safe to show ---------------===//

#include "support/io/Terminal.h"

#include "llvm/Support/Process.h"

using llvm::sys::Process;

namespace misfold {

bool isInteractive(const raw_ostream &os) {
  return os.is_displayed() && Process::GetEnv("TERM") != "dumb";
}

std::string paint(const raw_ostream &os, Colour colour, const Twine &text) {
  std::string plain = printable(text.str());
  if (!isInteractive(os) || !Process::GetEnv("NO_COLOR").value_or("").empty())
    return plain;
  return formatv("\033[{0}m{1}\033[0m", int(colour), plain);
}

std::string printable(StringRef text) {
  std::string safe;
  for (unsigned char c : text)
    if ((c >= ' ' && c != 0x7F) || c == '\n' || c == '\t')
      safe += char(c);
    else
      safe += "\\" + llvm::utohexstr(c, /*LowerCase=*/false, /*Width=*/2);
  return safe;
}

std::string counted(int64_t count, StringRef noun) {
  return formatv("{0:N} {1}{2}", count, noun, count == 1 ? "" : "s");
}

std::string listBriefly(ArrayRef<std::string> names) {
  constexpr size_t most = 12;
  return llvm::join(names.take_front(most), ", ") +
         (names.size() > most
              ? formatv(" and {0} more", names.size() - most).str()
              : "");
}

} // namespace misfold
