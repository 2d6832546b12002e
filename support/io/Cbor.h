//===- Cbor.h - Reading and writing CBOR ----------------------------------===//
//
// These classes cover the part of CBOR (RFC 8949) that bundles use: there are
// no negative integers, booleans, tags or items of indefinite length.
// misfold-replay must be one file that needs no library on a GPU host, and
// Debian has no static CBOR library.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_SUPPORT_IO_CBOR_H
#define MISFOLD_SUPPORT_IO_CBOR_H

#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

namespace misfold {

/// A file does not have the contents that its format requires.
struct FormatError : std::runtime_error {
  using runtime_error::runtime_error;
};

/// Appends CBOR items to `encoded`, in the order of the calls.
struct CborWriter {
  void null();
  void integer(uint64_t value);
  void real(double value);
  void text(std::string_view value);
  void bytes(std::string_view value);
  /// The next `size` items are the elements of the array.
  void beginArray(size_t size);
  /// The next 2 * `size` items are the keys and values of the map, in turn.
  void beginMap(size_t size);

  std::string encoded;
};

/// A view of one encoded item, which is decoded on demand. Each accessor throws
/// FormatError if the item has another type, or is malformed or cut short.
class CborItem {
public:
  /// The item at the start of `encoded`, which must outlive this view.
  explicit CborItem(std::string_view encoded) : encoded(encoded) {}

  bool isNull() const;
  bool isArray() const;
  uint64_t integer(uint64_t max = std::numeric_limits<uint64_t>::max()) const;
  double real() const;
  std::string_view text() const;
  std::string_view bytes() const;
  std::vector<CborItem> elements() const;
  /// The value of `key` in a map.
  CborItem operator[](std::string_view key) const;

private:
  std::string_view encoded;
};

} // namespace misfold

#endif // MISFOLD_SUPPORT_IO_CBOR_H
