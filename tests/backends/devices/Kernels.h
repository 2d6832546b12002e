//===- Kernels.h - Running PTX in a test ----------------------------------===//
//
// The tests run on the emulator, or on a GPU if MISFOLD_TEST_DEVICE is "cuda".
// So the same tables check the emulator against the ISA and against hardware.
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

/// A module whose kernel `k` has `body`, after `declarations`. The body has the
/// registers %h, %r, %d and %p, of 16, 32, 64 and 1 bits, each from 0 to 9. %d9
/// is the address of a buffer, and %r9 the thread's x.
std::string kernelOf(const std::string &body,
                     const std::string &declarations = "");

/// Launches `k` on a buffer that holds `words`, and returns what it leaves.
Words launch(const std::string &ptx, const Words &words, Launch sizes = {});

/// What launch() throws, which is always tried on the emulator.
Fault faultOf(const std::string &ptx, const Words &words, Launch sizes = {});

/// If there is a ptxas, fails the test unless that accepts `ptx`.
void expectValid(const std::string &ptx);

struct Row {
  /// Registers 1 to 4 of each size hold `inputs`. It sets one register 0.
  std::string code;
  Words inputs;
  uint64_t result;
  /// For an approximate instruction, how far the result's bits may be off.
  uint64_t error = 0;
  /// The oldest that has the instruction.
  int chip = 80;
};

void checkRows(const std::vector<Row> &rows);

} // namespace misfold

#endif // MISFOLD_TESTS_BACKENDS_DEVICES_KERNELS_H
