//===- Invocation.cpp - Calling a lowered function ------------------------===//
//
// A memref is passed as the fields of its descriptor: two pointers, an offset,
// the sizes and the strides. Results come back as one C struct.
//
//===----------------------------------------------------------------------===//

#include "backends/cpu/Invocation.h"

#include "backends/cpu/Runtime.h"
#include "core/Constants.h"

#include <cstring>

using namespace mlir;

namespace misfold {

static_assert(std::endian::native == std::endian::little && sizeof(void *) == 8,
              "a scalar is kept in the first bytes of a 64-bit word");

/// More than the evaluator would ever expect.
static constexpr int64_t maxResultElements = 1 << 24;

bool canPass(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return elementTypeOf(type) && (!shaped || shaped.hasRank());
}

static void appendArgument(std::vector<uint64_t> &words, Type type,
                           const Tensor &value) {
  if (!isa<ShapedType>(type))
    return words.push_back(value.elements.front().toBits(value.type));

  unsigned size = value.type.byteSize();
  auto *data =
      static_cast<char *>(kernelAllocate(value.elements.size() * size));
  for (auto [i, element] : llvm::enumerate(value.elements)) {
    uint64_t bits = element.toBits(value.type);
    std::memcpy(data + i * size, &bits, size);
  }
  auto address = reinterpret_cast<uint64_t>(data);
  llvm::append_values(words, address, address, uint64_t(0));
  llvm::append_range(words, value.shape);
  llvm::append_range(words, rowMajorStrides(value.shape));
}

static Element loadElement(ElementType type, const char *address) {
  uint64_t bits = 0;
  std::memcpy(&bits, address, type.byteSize());
  return Element::fromBits(type, bits);
}

namespace {
/// Reads the fields of a C struct in turn.
class StructReader {
public:
  explicit StructReader(const char *base) : base(base) {}

  const char *next(size_t size) {
    position = llvm::alignTo(position, size) + size;
    return base + position - size;
  }
  template <typename T>
  T next() {
    T field;
    std::memcpy(static_cast<void *>(&field), next(sizeof(T)), sizeof(T));
    return field;
  }

private:
  const char *base;
  size_t position = 0;
};
} // namespace

static Tensor readResult(StructReader &fields, Type type) {
  Tensor result{*elementTypeOf(type)};
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped) {
    result.elements = {
        loadElement(result.type, fields.next(result.type.byteSize()))};
    return result;
  }

  fields.next<const char *>();
  const char *data = fields.next<const char *>();
  auto offset = fields.next<int64_t>();
  result.shape.resize(shaped.getRank());
  Shape strides(shaped.getRank());
  for (int64_t &field : llvm::concat<int64_t>(result.shape, strides))
    field = fields.next<int64_t>();
  // Such sizes are wrong, and are reported without their elements.
  if (numElements(result.shape) > maxResultElements)
    return result;

  forEachIndex(result.shape, [&](Indices point) {
    int64_t position = offset;
    for (auto [index, stride] : llvm::zip_equal(point, strides))
      position += index * stride;
    result.elements.push_back(
        loadElement(result.type, data + position * result.type.byteSize()));
  });
  return result;
}

Tensors invoke(PackedFunction function, FunctionType type,
               const Tensors &arguments) {
  resetKernelMemory();
  std::vector<uint64_t> words;
  for (auto [argumentType, value] :
       llvm::zip_equal(type.getInputs(), arguments))
    appendArgument(words, argumentType, value);

  size_t resultWords = 0;
  for (Type result : type.getResults())
    resultWords +=
        3 +
        (isa<ShapedType>(result) ? 2 * cast<ShapedType>(result).getRank() : 0);
  std::vector<uint64_t> results(resultWords);

  std::vector<void *> addresses;
  addresses.reserve(words.size() + 1);
  for (uint64_t &word : words)
    addresses.push_back(&word);
  addresses.push_back(results.data());
  function(addresses.data());

  StructReader fields(reinterpret_cast<const char *>(results.data()));
  Tensors outputs;
  for (Type result : type.getResults())
    outputs.push_back(readResult(fields, result));
  return outputs;
}

} // namespace misfold
