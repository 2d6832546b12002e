//===- Kernels.h - Helpers for running PTX snippets in tests --------------===//
//
// Tests run on the emulator, or on a GPU if MISFOLD_TEST_DEVICE is "cuda". The
// same expected values thus check the emulator, and can be checked on hardware.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_TESTS_BACKENDS_DEVICES_KERNELS_H
#define MISFOLD_TESTS_BACKENDS_DEVICES_KERNELS_H

#include "backends/devices/Device.h"

#include <gtest/gtest.h>
#include <vector>

namespace misfold {

using Words = std::vector<uint64_t>;

bool isOnGpu();

/// Returns a PTX module with `declarations` and a kernel `k` that runs `body`.
/// The body can use the registers %h0-9, %r0-9, %d0-9 and %p0-9, of 16, 32, 64
/// and 1 bits. %d9 holds the address of the buffer, and %r9 holds %tid.x.
std::string kernelOf(const std::string &body,
                     const std::string &declarations = "");

/// Launches `k` on a buffer initialised with `words`, and returns the buffer's
/// final contents.
Words launch(const std::string &ptx, const Words &words, Launch sizes = {});

/// Launches `k` on the emulator, even when testing a GPU, and returns the Fault
/// it throws. If there is none, the result has the topic "none".
Fault faultOf(const std::string &ptx, const Words &words, Launch sizes = {});

/// Fails the test if ptxas rejects `ptx`. Does nothing unless
/// MISFOLD_TEST_PTXAS names a ptxas.
void expectValid(const std::string &ptx);

/// One test of an instruction, with its inputs and expected result.
struct Row {
  /// PTX that reads `inputs` from registers 1 to 4 of any width, such as %r1 or
  /// %d2, and writes its result to one of %h0, %r0, %d0 and %p0.
  std::string code;
  Words inputs;
  uint64_t result;
  /// For an approximate instruction, the allowed error in units in the last
  /// place.
  uint64_t error = 0;
  /// The oldest compute capability that has the instruction.
  int chip = 80;
};

void checkRows(const std::vector<Row> &rows);

} // namespace misfold

#endif // MISFOLD_TESTS_BACKENDS_DEVICES_KERNELS_H
