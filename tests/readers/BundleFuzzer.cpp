//===- BundleFuzzer.cpp - Any bytes as the files of a bundle --------------===//

#include "backends/gpu/SavedCase.h"
#include "backends/gpu/replay/Bundle.h"
#include "support/io/Cbor.h"

#include <cassert>
#include <zstd.h>

using namespace misfold;

/// Any exception other than FormatError ends the fuzzer, and fails the test.
static void readCase(const std::string &bytes) try {
  SavedCase saved = SavedCase::decode(bytes);
  for (const Tensors &inputs : saved.inputSets)
    for (const Tensor &tensor : inputs)
      assert(std::ssize(tensor.elements) == numElements(tensor.shape));
} catch (const FormatError &error) {
  assert(*error.what());
}

/// The first line is the manifest, and the others are the verdicts.
static void readLists(const std::string &text) try {
  size_t end = std::min(text.find('\n'), text.size());
  replay::Bundle::parse("folder", text.substr(0, end), text.substr(end));
} catch (const FormatError &error) {
  assert(std::string_view(error.what()).starts_with("folder/"));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  readLists({data, data + size});
  readCase({data, data + size});
  // zstd rejects almost any mutation of a compressed file, so also compress the
  // input, to let the mutations reach the CBOR reader.
  std::string packed(ZSTD_compressBound(size), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), data, size, 1));
  readCase(packed);
  return 0;
}
