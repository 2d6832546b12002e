//===- Lexer.h - The tokens of PTX ----------------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_LEXER_H
#define MISFOLD_BACKENDS_DEVICES_PTX_LEXER_H

#include <cstdint>
#include <optional>
#include <string>

namespace misfold::ptx {

/// A token is a word, a string or one other character. A word runs on over
/// dots, as in `ld.global.b32` and `%tid.x`.
class Lexer {
public:
  explicit Lexer(std::string_view source) : rest(source) { next(); }

  /// Empty at the end.
  std::string_view peek() const { return token; }
  uint32_t line() const { return tokenLine; }

  std::string_view next();
  bool take(std::string_view text);
  void expect(std::string_view text);
  std::string_view word();
  /// An integer, or the bits of a hexadecimal float.
  std::optional<uint64_t> takeNumber();
  uint64_t number();
  /// For the directives that have no semicolon.
  void skipLine();

  /// Whether PTX is valid is for `ptxas` to say, so this is only Unsupported.
  [[noreturn]] void fail(const std::string &message) const;

private:
  void skipSpace();

  std::string_view rest, token;
  uint32_t tokenLine = 1;
};

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_LEXER_H
