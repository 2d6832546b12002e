//===- BundleFuzzer.cpp - Any bytes as the files of a bundle --------------===//

#include "backends/gpu/SavedCase.h"
#include "tools/replay/Bundle.h"

#include <cassert>
#include <zstd.h>

using namespace misfold;

static void readCase(const std::string &bytes) try {
  SavedCase saved = SavedCase::decode(bytes);
  for (const Tensors &inputs : saved.inputSets)
    for (const Tensor &tensor : inputs)
      assert(std::ssize(tensor.elements) == numElements(tensor.shape));
} catch (const std::exception &error) {
  assert(*error.what());
}

/// The first line is the manifest, and the others are the verdicts.
static void readLists(const std::string &text) try {
  size_t end = std::min(text.find('\n'), text.size());
  replay::Bundle::parse("folder", text.substr(0, end), text.substr(end));
} catch (const std::runtime_error &error) {
  assert(std::string_view(error.what()).starts_with("folder/"));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  readLists({data, data + size});
  readCase({data, data + size});
  // Hardly a mutation of a compressed file would get past zstd.
  std::string packed(ZSTD_compressBound(size), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), data, size, 1));
  readCase(packed);
  return 0;
}
