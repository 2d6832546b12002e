//===- Cbor.cpp - Reading and writing CBOR --------------------------------===//
//
// Each item starts with a byte that has its major type in the top three bits.
// The low five bits are its argument, or say how many bytes of argument follow,
// most significant first. The argument is an integer's value, a float's bits,
// or the size of a string, array or map. See RFC 8949, section 3.
//
//===----------------------------------------------------------------------===//

#include "support/io/Cbor.h"

#include "llvm/ADT/APFloat.h"

#include <bit>

namespace misfold {

namespace {
enum MajorType : uint8_t {
  UnsignedType = 0,
  BytesType = 2,
  TextType = 3,
  ArrayType = 4,
  MapType = 5,
  SimpleType = 7,
};
/// The special values of an item's low five bits.
enum : uint8_t { NullInfo = 22, OneByte = 24, TwoBytes, FourBytes, EightBytes };
} // namespace

static size_t argumentBytes(uint8_t info) {
  return info < OneByte ? 0 : size_t(1) << (info - OneByte);
}

//===-- Writing -----------------------------------------------------------===//

static void appendHead(std::string &encoded, MajorType type, uint8_t info,
                       uint64_t argument) {
  encoded += char(type << 5 | info);
  for (size_t byte = argumentBytes(info); byte > 0; --byte)
    encoded += char(argument >> 8 * (byte - 1));
}

/// Appends the shortest head that holds `argument`.
static void appendHead(std::string &encoded, MajorType type,
                       uint64_t argument) {
  uint8_t info = argument < OneByte       ? uint8_t(argument)
                 : argument <= UINT8_MAX  ? uint8_t(OneByte)
                 : argument <= UINT16_MAX ? uint8_t(TwoBytes)
                 : argument <= UINT32_MAX ? uint8_t(FourBytes)
                                          : uint8_t(EightBytes);
  appendHead(encoded, type, info, argument);
}

void CborWriter::null() { appendHead(encoded, SimpleType, NullInfo); }

void CborWriter::integer(uint64_t value) {
  appendHead(encoded, UnsignedType, value);
}

void CborWriter::real(double value) {
  appendHead(encoded, SimpleType, EightBytes, std::bit_cast<uint64_t>(value));
}

void CborWriter::text(std::string_view value) {
  appendHead(encoded, TextType, value.size());
  encoded += value;
}

void CborWriter::bytes(std::string_view value) {
  appendHead(encoded, BytesType, value.size());
  encoded += value;
}

void CborWriter::beginArray(size_t size) {
  appendHead(encoded, ArrayType, size);
}

void CborWriter::beginMap(size_t size) { appendHead(encoded, MapType, size); }

//===-- Reading -----------------------------------------------------------===//

namespace {
/// A whole scalar or string, or the head of an array or map.
struct Token {
  enum Kind : uint8_t { Null, Integer, Real, Text, Bytes, Array, Map };
  Kind kind = Null;
  /// The value of an Integer, or the size of an Array or Map.
  uint64_t number = 0;
  double real = 0;
  std::string_view string;
};
} // namespace

static std::string_view takeBytes(std::string_view &rest, uint64_t count) {
  if (count > rest.size())
    throw FormatError("the CBOR data is cut short");
  std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

static double floatFromBits(uint8_t info, uint64_t bits) {
  using llvm::APFloat;
  return APFloat(info == TwoBytes    ? APFloat::IEEEhalf()
                 : info == FourBytes ? APFloat::IEEEsingle()
                                     : APFloat::IEEEdouble(),
                 llvm::APInt(8 * argumentBytes(info), bits))
      .convertToDouble();
}

/// Reads the token at the start of `rest`, and removes it from `rest`.
static Token takeToken(std::string_view &rest) {
  static constexpr const char *malformed =
      "the CBOR data has a malformed or unsupported item";
  auto first = uint8_t(takeBytes(rest, 1).front());
  uint8_t info = first & 31;
  if (info > EightBytes)
    throw FormatError(malformed);
  uint64_t argument = info < OneByte ? info : 0;
  for (char byte : takeBytes(rest, argumentBytes(info)))
    argument = argument << 8 | uint8_t(byte);

  switch (int type = first >> 5) {
  case UnsignedType:
    return {Token::Integer, argument};
  case BytesType:
  case TextType:
    return {.kind = type == TextType ? Token::Text : Token::Bytes,
            .string = takeBytes(rest, argument)};
  case ArrayType:
  case MapType:
    // Each element takes at least a byte, so a damaged size is caught here, and
    // not by running out of memory.
    if (argument > rest.size())
      throw FormatError("the CBOR data is cut short");
    return {type == ArrayType ? Token::Array : Token::Map, argument};
  case SimpleType:
    if (info == NullInfo)
      return {Token::Null};
    if (info >= TwoBytes)
      return {.kind = Token::Real, .real = floatFromBits(info, argument)};
    [[fallthrough]];
  default:
    throw FormatError(malformed);
  }
}

static Token takeToken(std::string_view &rest, Token::Kind kind) {
  static constexpr const char *names[] = {
      "null",          "an integer", "a float", "a text string",
      "a byte string", "an array",   "a map"};
  Token token = takeToken(rest);
  if (token.kind != kind)
    throw FormatError(std::string("expected ") + names[kind] +
                      " in the CBOR data, but found " + names[token.kind]);
  return token;
}

/// Removes one item, with all that is nested in it, from the start of `rest`.
/// There is no recursion, so deep nesting cannot overflow the stack.
static CborItem takeItem(std::string_view &rest) {
  CborItem item(rest);
  for (uint64_t pending = 1; pending > 0; --pending) {
    Token token = takeToken(rest);
    if (token.kind == Token::Array)
      pending += token.number;
    else if (token.kind == Token::Map)
      pending += 2 * token.number;
  }
  return item;
}

static Token peekToken(std::string_view encoded, auto... kind) {
  return takeToken(encoded, kind...);
}

bool CborItem::isNull() const { return peekToken(encoded).kind == Token::Null; }

bool CborItem::isArray() const {
  return peekToken(encoded).kind == Token::Array;
}

uint64_t CborItem::integer(uint64_t max) const {
  uint64_t value = peekToken(encoded, Token::Integer).number;
  if (value > max)
    throw FormatError("the integer " + std::to_string(value) +
                      " in the CBOR data is out of range");
  return value;
}

double CborItem::real() const { return peekToken(encoded, Token::Real).real; }

std::string_view CborItem::text() const {
  return peekToken(encoded, Token::Text).string;
}

std::string_view CborItem::bytes() const {
  return peekToken(encoded, Token::Bytes).string;
}

std::vector<CborItem> CborItem::elements() const {
  std::string_view rest = encoded;
  std::vector<CborItem> items;
  for (uint64_t left = takeToken(rest, Token::Array).number; left > 0; --left)
    items.push_back(takeItem(rest));
  return items;
}

CborItem CborItem::operator[](std::string_view key) const {
  std::string_view rest = encoded;
  for (uint64_t left = takeToken(rest, Token::Map).number; left > 0; --left) {
    if (takeToken(rest, Token::Text).string == key)
      return CborItem(rest);
    takeItem(rest);
  }
  throw FormatError("the CBOR data lacks the key '" + std::string(key) + "'");
}

} // namespace misfold
