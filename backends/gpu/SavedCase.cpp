//===- SavedCase.cpp - A compiled case, as a bundle holds it --------------===//

#include "backends/gpu/SavedCase.h"

#include <nlohmann/json.hpp>
#include <sys/utsname.h>
#include <zstd.h>

using nlohmann::json;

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

static void require(bool condition, const std::string &otherwise) {
  if (!condition)
    throw std::runtime_error(otherwise);
}

//===-- Values ------------------------------------------------------------===//

static ElementType parseElementType(const std::string &name) {
  for (ElementType type :
       {ElementType::index(), ElementType::f16(), ElementType::bf16(),
        ElementType::f32(), ElementType::f64()})
    if (type.str() == name)
      return type;
  for (unsigned width = 1; width <= 64; ++width)
    if (ElementType::integer(width).str() == name)
      return ElementType::integer(width);
  throw std::runtime_error("unknown type " + name);
}

/// Its bits if it is exact, its bounds if it has them, and else null: any
/// result is right for the other states alike.
static json encodeElement(ElementType type, const Element &element) {
  if (element.isExact())
    return element.toBits(type);
  return element.isKnown() ? json{element.low(), element.high()} : json();
}

static Element decodeElement(ElementType type, const json &value) {
  if (value.is_array())
    return Element::between(value.at(0), value.at(1));
  return value.is_null() ? Element::unknown() : Element::fromBits(type, value);
}

// NOLINTBEGIN(readability-identifier-naming): the library looks for these.
static void to_json(json &value, const Tensor &tensor) {
  json elements = json::array();
  for (const Element &element : tensor.elements)
    elements.push_back(encodeElement(tensor.type, element));
  value = {{"type", tensor.type.str()},
           {"shape", tensor.shape},
           {"elements", std::move(elements)}};
}

static void from_json(const json &value, Tensor &tensor) {
  tensor = {parseElementType(value.at("type")), value.at("shape")};
  for (const json &element : value.at("elements"))
    tensor.elements.push_back(decodeElement(tensor.type, element));
  require(std::ssize(tensor.elements) == numElements(tensor.shape),
          "a tensor does not have the elements of its shape");
}

static void to_json(json &value, const ValueType &type) {
  value = {{"type", type.element.str()},
           {"rank", type.isShaped ? json(type.rank) : json()}};
}

static void from_json(const json &value, ValueType &type) {
  const json &rank = value.at("rank");
  type = {parseElementType(value.at("type")), !rank.is_null(),
          rank.is_null() ? 0 : rank.get<unsigned>()};
}
// NOLINTEND(readability-identifier-naming)

//===-- Files -------------------------------------------------------------===//

std::string SavedCase::encode() const {
  json value = {
      {"code", json::binary({sharedObject.begin(), sharedObject.end()})},
      {"entry", entry},
      {"arguments", signature.arguments},
      {"results", signature.results},
      {"inputs", inputSets},
      {"expected", expected},
      {"tests", tests}};
  std::vector<uint8_t> plain = json::to_cbor(value);

  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(
      ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel,
                         compressionLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string bytes(ZSTD_compressBound(plain.size()), '\0');
  size_t size = ZSTD_compress2(context.get(), bytes.data(), bytes.size(),
                               plain.data(), plain.size());
  require(!ZSTD_isError(size), ZSTD_getErrorName(size));
  bytes.resize(size);
  return bytes;
}

SavedCase SavedCase::decode(const std::string &bytes) {
  uint64_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  require(size <= maxDecodedSize, "it is not a saved case");
  std::vector<uint8_t> plain(size);
  size_t decoded =
      ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size());
  require(!ZSTD_isError(decoded), ZSTD_getErrorName(decoded));

  json value = json::from_cbor(plain);
  const json::binary_t &code = value.at("code").get_binary();
  SavedCase saved{{code.begin(), code.end()},
                  value.at("entry"),
                  {value.at("arguments"), value.at("results")},
                  value.at("inputs"),
                  value.at("expected"),
                  value.at("tests")};
  size_t runs = saved.inputSets.size();
  require(runs > 0 && saved.expected.size() == runs &&
              saved.tests.size() == runs,
          "its runs do not add up");
  for (const Tensors &inputs : saved.inputSets)
    require(inputs.size() == saved.signature.arguments.size(),
            "its inputs do not fit its function");
  return saved;
}

} // namespace misfold
