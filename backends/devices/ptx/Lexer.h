//===- Lexer.h - Split PTX text into tokens -------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_LEXER_H
#define MISFOLD_BACKENDS_DEVICES_PTX_LEXER_H

#include <cstdint>
#include <optional>
#include <string>

namespace misfold::ptx {

/// A token is a word, a string literal or any other single character. Dots are
/// part of a word, so `ld.global.b32` and `%tid.x` are one token each.
class Lexer {
public:
  explicit Lexer(std::string_view source) : rest(source) { next(); }

  /// The current token, or an empty string at the end of the source.
  std::string_view peek() const { return token; }
  uint32_t line() const { return tokenLine; }

  std::string_view next();
  bool take(std::string_view text);
  void expect(std::string_view text);
  std::string_view word();
  /// Consumes an integer, or a hexadecimal float such as `0f3F800000` as its
  /// bit pattern. Returns nullopt if the current token is not a number.
  std::optional<uint64_t> takeNumber();
  uint64_t number();
  /// Skips the rest of the line, for directives that end without a semicolon.
  void skipLine();

  /// Throws an Unsupported fault. It is never InvalidCode, because the emulator
  /// parses only part of PTX; only `ptxas` can say that PTX is invalid.
  [[noreturn]] void fail(const std::string &message) const;

private:
  void skipSpace();

  std::string_view rest, token;
  uint32_t tokenLine = 1;
};

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_LEXER_H
