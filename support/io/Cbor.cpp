//===- Cbor.cpp - Reading and writing CBOR with libcbor -------------------===//

#include "support/io/Cbor.h"
#include "support/io/SharedLibrary.h"

#include <cbor.h>
#include <dlfcn.h>

// misfold-replay is copied to GPU hosts as a single file, and Debian has no
// static libcbor. So the shared library is embedded here, and loaded from
// memory.
asm(".pushsection .rodata\n"
    "libcborBegin: .incbin \"" MISFOLD_LIBCBOR "\"\n"
    "libcborEnd:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char libcborBegin[],
    libcborEnd[];

/// The function or variable `name` of <cbor.h>, in the embedded library.
#define LIBCBOR(name)                                                          \
  (*[] {                                                                       \
    static auto *const address =                                               \
        reinterpret_cast<decltype(&(name))>(findInLibcbor(#name));             \
    return address;                                                            \
  }())

namespace misfold {

static void *findInLibcbor(const char *symbol) {
  static const SharedLibrary library({libcborBegin, libcborEnd});
  if (void *address = library.find(symbol))
    return address;
  throw std::runtime_error(std::string("cannot load libcbor: ") + dlerror());
}

//===-- Writing -----------------------------------------------------------===//

/// Appends what one of libcbor's cbor_encode_* functions writes.
static void append(std::string &encoded, auto encode, auto... arguments) {
  unsigned char buffer[1 + sizeof(uint64_t)];
  size_t size = encode(arguments..., buffer, sizeof(buffer));
  encoded.append(reinterpret_cast<const char *>(buffer), size);
}

void CborWriter::null() { append(encoded, LIBCBOR(cbor_encode_null)); }

void CborWriter::integer(uint64_t value) {
  append(encoded, LIBCBOR(cbor_encode_uint), value);
}

void CborWriter::real(double value) {
  append(encoded, LIBCBOR(cbor_encode_double), value);
}

void CborWriter::text(std::string_view value) {
  append(encoded, LIBCBOR(cbor_encode_string_start), value.size());
  encoded += value;
}

void CborWriter::bytes(std::string_view value) {
  append(encoded, LIBCBOR(cbor_encode_bytestring_start), value.size());
  encoded += value;
}

void CborWriter::beginArray(size_t size) {
  append(encoded, LIBCBOR(cbor_encode_array_start), size);
}

void CborWriter::beginMap(size_t size) {
  append(encoded, LIBCBOR(cbor_encode_map_start), size);
}

//===-- Reading -----------------------------------------------------------===//

namespace {
/// What one call of cbor_stream_decode() reads: a whole scalar or string, or
/// the header of an array or map.
struct Token {
  enum Kind : uint8_t { Other, Null, Integer, Real, Text, Bytes, Array, Map };
  Kind kind = Other;
  /// The value of an Integer, or the size of an Array or Map.
  uint64_t number = 0;
  double real = 0;
  std::string_view string;
};
} // namespace

/// Callbacks that fill in the Token that they get as their context.
static cbor_callbacks tokenCallbacks() {
  static constexpr auto set = [](void *context, Token token) {
    *static_cast<Token *>(context) = token;
  };
  auto integer = [](void *to, auto value) { set(to, {Token::Integer, value}); };
  auto real = [](void *to, auto value) { set(to, {Token::Real, 0, value}); };
  cbor_callbacks on = LIBCBOR(cbor_empty_callbacks);
  on.uint8 = integer;
  on.uint16 = integer;
  on.uint32 = integer;
  on.uint64 = integer;
  on.float2 = real;
  on.float4 = real;
  on.float8 = real;
  on.null = [](void *to) { set(to, {Token::Null}); };
  on.array_start = [](void *to, auto size) { set(to, {Token::Array, size}); };
  on.map_start = [](void *to, auto size) { set(to, {Token::Map, size}); };
  on.string = [](void *to, cbor_data data, auto size) {
    set(to, {Token::Text, 0, 0, {reinterpret_cast<const char *>(data), size}});
  };
  on.byte_string = [](void *to, cbor_data data, auto size) {
    set(to, {Token::Bytes, 0, 0, {reinterpret_cast<const char *>(data), size}});
  };
  return on;
}

/// Reads the token at the start of `rest`, and removes it from `rest`.
static Token takeToken(std::string_view &rest) {
  static const cbor_callbacks callbacks = tokenCallbacks();
  Token token;
  cbor_decoder_result result =
      LIBCBOR(cbor_stream_decode)(reinterpret_cast<cbor_data>(rest.data()),
                                  rest.size(), &callbacks, &token);
  // Each element takes at least a byte, which bounds what a header may declare.
  uint64_t declared = token.kind == Token::Array || token.kind == Token::Map
                          ? token.number
                          : token.string.size();
  if (result.status == CBOR_DECODER_NEDATA || declared > rest.size())
    throw FormatError("the CBOR data is cut short");
  if (result.status != CBOR_DECODER_FINISHED || token.kind == Token::Other)
    throw FormatError("the CBOR data has a malformed or unsupported item");
  rest.remove_prefix(result.read);
  return token;
}

static Token takeToken(std::string_view &rest, Token::Kind kind) {
  static constexpr const char *names[] = {
      "",         "null",          "an integer",
      "a float",  "a text string", "a byte string",
      "an array", "a map"};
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
