//===- Choices.cpp - The byte string that determines a test case ----------===//

#include "generators/engine/Choices.h"

#include <numeric>

namespace misfold {

static constexpr size_t wordSize = 4;

std::vector<Bytes> splitRecords(ArrayRef<uint8_t> choices) {
  std::vector<Bytes> records;
  while (!choices.empty()) {
    records.push_back(choices.drop_front().take_front(choices[0] * wordSize));
    choices = choices.drop_front(1 + records.back().size());
  }
  return records;
}

Bytes joinRecords(ArrayRef<Bytes> records) {
  Bytes choices;
  for (Bytes record : records) {
    size_t words =
        std::min<size_t>(llvm::divideCeil(record.size(), wordSize), 255);
    record.resize(words * wordSize);
    choices.push_back(words);
    llvm::append_range(choices, record);
  }
  return choices;
}

uint64_t Random::next() {
  uint64_t z = state += 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

size_t Random::weighted(ArrayRef<unsigned> weights) {
  int64_t point = range(1, llvm::sum_of(weights));
  auto isReached = [&](unsigned weight) { return (point -= weight) <= 0; };
  return llvm::find_if(weights, isReached) - weights.begin();
}

unsigned Choices::weighted(ArrayRef<unsigned> weights) {
  uint64_t total = llvm::sum_of(weights);
  uint64_t point = total > 256 ? seed() * total >> 16 : below(total);
  unsigned position = 0;
  while (point >= weights[position])
    point -= weights[position++];
  return position;
}

Shape Choices::permutation(size_t size) {
  Shape order(size);
  std::iota(order.begin(), order.end(), 0);
  for (size_t i = 0; i + 1 < size; ++i)
    std::swap(order[i], order[i + below(size - i)]);
  return order;
}

Shape Choices::subset(size_t size, unsigned percent) {
  Shape chosen;
  for (size_t i = 0; i < size; ++i)
    if (chance(percent))
      chosen.push_back(i);
  return chosen;
}

} // namespace misfold
