//===- Choices.h - The byte string that determines a test case ------------===//
//
// The generator takes every random decision from a byte string, the "choices",
// so that mutating the bytes mutates the case. The string is a sequence of
// records: a header, then one record for each use of a rule and for each step
// of the pass pipeline. Each reads only its own record, so dropping or changing
// a record does not shift the bytes that the others read. In every decision, a
// smaller byte selects a simpler alternative.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_CHOICES_H
#define MISFOLD_GENERATORS_ENGINE_CHOICES_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

namespace misfold {

using Bytes = std::vector<uint8_t>;

/// Splits `choices` into records. Each is stored as a length byte, which counts
/// 4-byte words, followed by those words. Any string is valid: a truncated last
/// record is returned as far as it goes.
std::vector<Bytes> splitRecords(ArrayRef<uint8_t> choices);
/// The inverse of splitRecords(). Pads each record with zeros to whole words,
/// and truncates it to 255 words.
Bytes joinRecords(ArrayRef<Bytes> records);

/// The SplitMix64 random number generator. Unlike the distributions of
/// <random>, it gives the same numbers with every standard library.
class Random {
public:
  explicit Random(uint64_t seed) : state(seed) {}
  /// Derives an independent sequence from `seed` for each value of `stream`.
  Random(uint64_t seed, uint64_t stream)
      : state(Random(seed).next() ^ Random(~stream).next()) {}

  uint64_t next();
  /// A number from `least` to `most`, inclusive.
  int64_t range(int64_t least, int64_t most) {
    return least + int64_t(next() % uint64_t(most - least + 1));
  }
  bool chance(int percent) { return range(0, 99) < percent; }
  /// An index into `weights`, with a probability proportional to its weight.
  size_t weighted(ArrayRef<unsigned> weights);

private:
  uint64_t state;
};

/// Turns the bytes of one record into decisions. Reading past the end of the
/// record gives zeros, and so the simplest alternative of each decision.
class Choices {
public:
  explicit Choices(ArrayRef<uint8_t> record = {}) : record(record) {}

  /// A number from 0 to `count` - 1. Reads one byte, so `count` must be at most
  /// 256.
  unsigned below(size_t count) { return byte() * count >> 8; }
  /// A number from `least` to `most`, inclusive.
  int64_t range(int64_t least, int64_t most) {
    return least + below(most - least + 1);
  }
  /// True with a probability of `percent` in 100. A zero byte gives false
  /// (unless `percent` is 100), so callers put the simpler alternative on the
  /// false branch, writing `!chance(...)` where needed.
  bool chance(unsigned percent) { return below(100) + percent >= 100; }
  /// A 16-bit number, made of the next two bytes.
  uint64_t seed() {
    unsigned high = byte();
    return high << 8 | byte();
  }

  /// An index into `weights`, with a probability proportional to its weight.
  unsigned weighted(ArrayRef<unsigned> weights);

  template <typename Range>
  auto pick(const Range &options) {
    return *(std::begin(options) + below(std::size(options)));
  }
  template <typename T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }
  /// One of `options`, usually the last. Rules list candidate operands oldest
  /// first, so this tends to chain each op onto the previous one.
  template <typename Range>
  auto recent(const Range &options) {
    size_t back = chance(30) ? below(std::size(options)) : 0;
    return *(std::end(options) - 1 - back);
  }

  Shape permutation(size_t size);
  /// A sorted subset of 0 to `size` - 1, which includes each number with a
  /// probability of `percent` in 100.
  Shape subset(size_t size, unsigned percent);

  size_t bytesRead() const { return std::min(position, record.size()); }

private:
  uint8_t byte() {
    return ++position <= record.size() ? record[position - 1] : 0;
  }

  ArrayRef<uint8_t> record;
  size_t position = 0;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_CHOICES_H
