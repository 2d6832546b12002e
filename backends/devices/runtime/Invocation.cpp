//===- Invocation.cpp - Pass tensors to and from compiled code ------------===//
//
// A memref is passed as the fields of its descriptor: two pointers, an offset,
// the sizes and the strides. Results come back as one C struct.
//
//===----------------------------------------------------------------------===//

#include "backends/devices/runtime/Invocation.h"

#include <cstring>

namespace misfold {

static_assert(std::endian::native == std::endian::little && sizeof(void *) == 8,
              "a scalar is kept in the first bytes of a 64-bit word");

static void appendArgument(std::vector<uint64_t> &words, ValueType type,
                           const Tensor &value,
                           const std::function<void *(size_t)> &allocate) {
  if (!type.isShaped)
    return words.push_back(value.elements.front().toBits(value.type));
  size_t size = value.type.byteSize();
  auto *data = static_cast<char *>(allocate(value.elements.size() * size));
  value.elements.writeTo(data, value.type);
  auto address = reinterpret_cast<uint64_t>(data);
  words.insert(words.end(), {address, address, 0});
  for (const Shape &fields : {value.shape, rowMajorStrides(value.shape)})
    words.insert(words.end(), fields.begin(), fields.end());
}

static Element loadElement(ElementType type, const char *address) {
  uint64_t bits = 0;
  std::memcpy(&bits, address, type.byteSize());
  return Element::fromBits(type, bits);
}

namespace {
/// Reads the fields of a C struct in order, aligning each to its own size.
class StructReader {
public:
  explicit StructReader(const char *base) : base(base) {}

  const char *next(size_t size) {
    position = (position + size - 1) / size * size + size;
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

static Tensor readResult(StructReader &fields, ValueType type) {
  Tensor result{type.element};
  if (!type.isShaped) {
    result.elements = {
        loadElement(result.type, fields.next(result.type.byteSize()))};
    return result;
  }

  // Skip the allocated pointer; the elements start at the aligned pointer.
  fields.next<const char *>();
  const char *data = fields.next<const char *>();
  auto offset = fields.next<int64_t>();
  Shape strides;
  for (Shape *list : {&result.shape, &strides})
    for (unsigned d = 0; d < type.rank; ++d)
      list->push_back(fields.next<int64_t>());
  // The shape is certainly wrong. Return it without elements, so that the
  // comparison reports the shape.
  if (numElements(result.shape) > maxElements)
    return result;

  forEachIndex(result.shape, [&](Indices point) {
    int64_t position = offset;
    for (unsigned d = 0; d < type.rank; ++d)
      position += point[d] * strides[d];
    result.elements.push_back(
        loadElement(result.type, data + position * result.type.byteSize()));
  });
  return result;
}

Invocation::Invocation(const Signature &signature, const Tensors &arguments,
                       const std::function<void *(size_t)> &allocate)
    : resultTypes(signature.results) {
  for (size_t i = 0; i < arguments.size(); ++i)
    appendArgument(words, signature.arguments[i], arguments[i], allocate);

  size_t count = 0;
  for (ValueType result : resultTypes)
    count += result.words();
  resultWords.resize(count);

  addresses.reserve(words.size() + 1);
  for (uint64_t &word : words)
    addresses.push_back(&word);
  addresses.push_back(resultWords.data());
}

Tensors Invocation::results() const {
  StructReader fields(reinterpret_cast<const char *>(resultWords.data()));
  Tensors outputs;
  outputs.reserve(resultTypes.size());
  for (ValueType result : resultTypes)
    outputs.push_back(readResult(fields, result));
  return outputs;
}

Tensors invoke(const Signature &signature, const Tensors &arguments,
               const std::function<void *(size_t)> &allocate,
               const std::function<void(void **)> &call) {
  Invocation invocation(signature, arguments, allocate);
  call(invocation.packed());
  return invocation.results();
}

} // namespace misfold
