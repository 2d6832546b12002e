//===- NpyFuzzer.cpp - Any bytes as a .npy file ---------------------------===//

#include "ir/values/Npy.h"

#include <cassert>

using namespace misfold;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  for (ElementType type :
       {ElementType::integer(1), ElementType::integer(8), ElementType::index(),
        ElementType::bf16(), ElementType::f32()}) {
    auto read = readNpy({reinterpret_cast<const char *>(data), size}, type);
    if (const auto *tensor = std::get_if<Tensor>(&read))
      assert(std::ssize(tensor->elements) == numElements(tensor->shape));
    else
      assert(!std::get<std::string>(read).empty());
  }
  return 0;
}
