//===- Lexer.cpp - Split PTX text into tokens -----------------------------===//

#include "backends/devices/ptx/Lexer.h"
#include "backends/devices/Device.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace misfold::ptx {

static bool isInWord(char c) {
  return std::isalnum(uint8_t(c)) || c == '_' || c == '$' || c == '%' ||
         c == '.';
}

void Lexer::skipSpace() {
  while (!rest.empty()) {
    size_t length = 1;
    if (rest.starts_with("//"))
      length = std::min(rest.find('\n'), rest.size());
    else if (rest.starts_with("/*"))
      length = std::min(rest.find("*/"), rest.size() - 2) + 2;
    else if (!std::isspace(uint8_t(rest.front())))
      return;
    tokenLine += std::ranges::count(rest.substr(0, length), '\n');
    rest.remove_prefix(length);
  }
}

std::string_view Lexer::next() {
  skipSpace();
  size_t length = 0;
  while (length < rest.size()) {
    if (length > 0 && rest.substr(length).starts_with("::"))
      length += 2;
    else if (isInWord(rest[length]))
      ++length;
    else
      break;
  }
  if (rest.starts_with('"'))
    length = std::min(rest.find('"', 1), rest.size() - 1) + 1;
  std::string_view taken =
      std::exchange(token, rest.substr(0, std::max<size_t>(length, 1)));
  rest.remove_prefix(token.size());
  return taken;
}

bool Lexer::take(std::string_view text) {
  if (token != text)
    return false;
  next();
  return true;
}

void Lexer::expect(std::string_view text) {
  if (!take(text))
    fail("expected '" + std::string(text) + "'");
}

std::string_view Lexer::word() {
  if (token.empty() || !isInWord(token.front()))
    fail("expected a name");
  return next();
}

std::optional<uint64_t> Lexer::takeNumber() {
  if (take("-"))
    return -number();
  if (token.empty() || !std::isdigit(uint8_t(token.front())))
    return std::nullopt;
  std::string_view digits = token;
  if (digits.ends_with('U'))
    digits.remove_suffix(1);
  int base = digits.front() == '0' ? 8 : 10;
  if (base == 8 && digits.size() > 2 && std::isalpha(uint8_t(digits[1]))) {
    base = std::tolower(digits[1]) == 'b' ? 2 : 16;
    digits.remove_prefix(2);
  }
  uint64_t value = 0;
  const char *end = digits.data() + digits.size();
  if (std::from_chars(&digits.front(), end, value, base) !=
      std::from_chars_result{end, {}})
    fail("expected an integer or a hexadecimal float");
  next();
  return value;
}

uint64_t Lexer::number() {
  std::optional<uint64_t> value = takeNumber();
  if (!value)
    fail("expected a number");
  return *value;
}

void Lexer::skipLine() {
  for (uint32_t skipped = tokenLine; tokenLine == skipped && !token.empty();)
    next();
}

void Lexer::fail(const std::string &message) const {
  throw Fault(Fault::Unsupported, "the emulator cannot read this PTX: line " +
                                      std::to_string(tokenLine) + ", at '" +
                                      std::string(token) + "': " + message);
}

} // namespace misfold::ptx
