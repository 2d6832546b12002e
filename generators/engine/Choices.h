//===- Choices.h - The bytes that a case is made from ---------------------===//
//
// A string of choices is a sequence of records: a header, and then one for each
// op or recipe step. So dropping or changing a record leaves the others'
// meaning alone. In every choice, a smaller byte gives a simpler answer.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_CHOICES_H
#define MISFOLD_GENERATORS_ENGINE_CHOICES_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

namespace misfold {

using Bytes = std::vector<uint8_t>;

/// A record is a length byte, counting words of four bytes, and those words.
/// Any string splits: a record that is cut short is taken as it is.
std::vector<Bytes> splitRecords(ArrayRef<uint8_t> choices);
Bytes joinRecords(ArrayRef<Bytes> records);

/// SplitMix64, which gives the same numbers with every standard library.
class Random {
public:
  explicit Random(uint64_t seed) : state(seed) {}
  /// One of many independent streams of a seed.
  Random(uint64_t seed, uint64_t stream)
      : state(Random(seed).next() ^ Random(~stream).next()) {}

  uint64_t next();
  int64_t range(int64_t least, int64_t most) {
    return least + int64_t(next() % uint64_t(most - least + 1));
  }
  bool chance(int percent) { return range(0, 99) < percent; }
  /// The position of one of `weights`, each as likely as its weight.
  size_t weighted(ArrayRef<unsigned> weights);

private:
  uint64_t state;
};

/// Reads one record. Past its end, every byte is zero.
class Choices {
public:
  explicit Choices(ArrayRef<uint8_t> record = {}) : record(record) {}

  /// From 0 to `count` - 1, for a count of at most 256.
  unsigned below(size_t count) { return byte() * count >> 8; }
  int64_t range(int64_t least, int64_t most) {
    return least + below(most - least + 1);
  }
  bool chance(unsigned percent) { return below(100) + percent >= 100; }
  uint64_t seed() {
    unsigned high = byte();
    return high << 8 | byte();
  }

  /// The position of one of `weights`, each as likely as its weight.
  unsigned weighted(ArrayRef<unsigned> weights);

  template <typename Range>
  auto pick(const Range &options) {
    return *(std::begin(options) + below(std::size(options)));
  }
  template <typename T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }
  /// One of `options`, and most often the last.
  template <typename Range>
  auto recent(const Range &options) {
    size_t back = chance(30) ? below(std::size(options)) : 0;
    return *(std::end(options) - 1 - back);
  }

  Shape permutation(size_t size);
  /// An increasing list of numbers below `size`, each there with `percent`.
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
