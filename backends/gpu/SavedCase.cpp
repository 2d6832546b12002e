//===- SavedCase.cpp - A compiled case, as a bundle holds it --------------===//

#include "backends/gpu/SavedCase.h"
#include "support/io/Cbor.h"

#include <memory>
#include <sys/utsname.h>
#include <zstd.h>

namespace misfold {

static constexpr int compressionLevel = 12;
static constexpr size_t maxDecodedSize = size_t(1) << 30;

std::string savedCasePath(const std::string &bundle, uint64_t index) {
  return bundle + "/" + bundleCases + "/" + std::to_string(index) + ".zst";
}

std::string hostArchitecture() {
  utsname names{};
  uname(&names);
  return names.machine;
}

//===-- Writing -----------------------------------------------------------===//

static void put(CborWriter &out, int64_t size) { out.integer(size); }
static void put(CborWriter &out, const std::string &text) { out.text(text); }
static void put(CborWriter &out, const Tensor &tensor);
static void put(CborWriter &out, const ValueType &type);

template <typename T>
static void put(CborWriter &out, const std::vector<T> &values) {
  out.beginArray(values.size());
  for (const T &value : values)
    put(out, value);
}

static void putField(CborWriter &out, const char *key, const auto &value) {
  out.text(key);
  put(out, value);
}

/// An exact element is saved as its bits, and a bounded one as [low, high].
/// Unknown, uninitialised and poison elements all accept any result, so all are
/// saved as null.
static void putElement(CborWriter &out, ElementType type,
                       const Element &element) {
  if (element.isExact())
    return out.integer(element.toBits(type));
  if (!element.isKnown())
    return out.null();
  out.beginArray(2);
  out.real(element.low());
  out.real(element.high());
}

static void put(CborWriter &out, const Tensor &tensor) {
  out.beginMap(3);
  putField(out, "type", tensor.type.str());
  putField(out, "shape", tensor.shape);
  out.text("elements");
  out.beginArray(tensor.elements.size());
  for (const Element &element : tensor.elements)
    putElement(out, tensor.type, element);
}

static void put(CborWriter &out, const ValueType &type) {
  out.beginMap(2);
  putField(out, "type", type.element.str());
  out.text("rank");
  if (type.isShaped)
    out.integer(type.rank);
  else
    out.null();
}

static std::string compress(const std::string &plain) {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(
      ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel,
                         compressionLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string bytes(ZSTD_compressBound(plain.size()), '\0');
  size_t size = ZSTD_compress2(context.get(), bytes.data(), bytes.size(),
                               plain.data(), plain.size());
  if (ZSTD_isError(size))
    throw std::runtime_error(ZSTD_getErrorName(size));
  bytes.resize(size);
  return bytes;
}

std::string SavedCase::encode() const {
  CborWriter out;
  out.beginMap(7);
  out.text("code");
  out.bytes(sharedObject);
  putField(out, "entry", entry);
  putField(out, "arguments", signature.arguments);
  putField(out, "results", signature.results);
  putField(out, "inputs", inputSets);
  putField(out, "expected", expected);
  putField(out, "tests", tests);
  return compress(out.encoded);
}

//===-- Reading -----------------------------------------------------------===//

static void require(bool condition, const char *problem) {
  if (!condition)
    throw FormatError(problem);
}

static auto readArray(CborItem array, auto readOne) {
  std::vector<decltype(readOne(array))> values;
  for (CborItem item : array.elements())
    values.push_back(readOne(item));
  return values;
}

static ElementType readElementType(CborItem item) {
  std::string_view name = item.text();
  if (std::optional<ElementType> type = ElementType::named(name))
    return *type;
  throw FormatError("unknown element type '" + std::string(name) + "'");
}

static Element readElement(ElementType type, CborItem item) {
  if (item.isNull())
    return Element::unknown();
  if (!item.isArray())
    return Element::fromBits(type, item.integer());
  std::vector<CborItem> bounds = item.elements();
  require(bounds.size() == 2, "an element's interval is not [low, high]");
  return Element::between(bounds[0].real(), bounds[1].real());
}

static Tensor readTensor(CborItem map) {
  ElementType type = readElementType(map["type"]);
  Tensor tensor{
      type,
      readArray(map["shape"],
                [](CborItem size) { return int64_t(size.integer(INT64_MAX)); }),
      readArray(map["elements"],
                [&](CborItem item) { return readElement(type, item); })};
  require(std::ssize(tensor.elements) == numElements(tensor.shape),
          "a tensor's number of elements does not match its shape");
  return tensor;
}

static Tensors readTensors(CborItem array) {
  return readArray(array, readTensor);
}

static ValueType readValueType(CborItem map) {
  CborItem rank = map["rank"];
  return {readElementType(map["type"]), !rank.isNull(),
          rank.isNull() ? 0 : unsigned(rank.integer(UINT32_MAX))};
}

static std::string decompress(const std::string &bytes) {
  // zstd's error codes are huge values, so this check catches them too.
  uint64_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  require(size <= maxDecodedSize, "not a zstd frame of at most 1 GB");
  std::string plain(size, '\0');
  size_t decoded =
      ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size());
  require(!ZSTD_isError(decoded), ZSTD_getErrorName(decoded));
  return plain;
}

SavedCase SavedCase::decode(const std::string &bytes) {
  std::string plain = decompress(bytes);
  CborItem map(plain);
  SavedCase saved{std::string(map["code"].bytes()),
                  std::string(map["entry"].text()),
                  {readArray(map["arguments"], readValueType),
                   readArray(map["results"], readValueType)},
                  readArray(map["inputs"], readTensors),
                  readArray(map["expected"], readTensors),
                  readArray(map["tests"], [](CborItem test) {
                    return std::string(test.text());
                  })};
  size_t runs = saved.inputSets.size();
  require(
      runs > 0 && saved.expected.size() == runs && saved.tests.size() == runs,
      "'inputs', 'expected' and 'tests' must have the same, nonzero length");
  for (const Tensors &inputs : saved.inputSets)
    require(inputs.size() == saved.signature.arguments.size(),
            "an input set does not have one value for each argument");
  return saved;
}

} // namespace misfold
