//===- PtxFuzzer.cpp - Any bytes as PTX -----------------------------------===//

#include "backends/devices/Device.h"
#include "backends/devices/ptx/Parser.h"

#include <cassert>

using namespace misfold;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try {
    ptx::parse({data, data + size});
  } catch (const Fault &fault) {
    // PTX that the emulator cannot parse must never be reported as a compiler
    // bug.
    assert(fault.kind == Fault::Unsupported);
  }
  return 0;
}
