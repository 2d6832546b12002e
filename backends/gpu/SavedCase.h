//===- SavedCase.h - A compiled case, as a bundle holds it ----------------===//
//
// misfold writes these files and misfold-replay reads them, so this code must
// not use MLIR. docs/gpu.md describes the format.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_SAVEDCASE_H
#define MISFOLD_BACKENDS_GPU_SAVEDCASE_H

#include "backends/devices/runtime/Invocation.h"

namespace misfold {

/// The version of the bundle format. misfold-replay also reads all older ones.
inline constexpr int bundleFormat = 1;

/// The files in a bundle's folder.
inline constexpr const char *bundleManifest = "bundle.json";
inline constexpr const char *bundleVerdicts = "verdicts.jsonl";
inline constexpr const char *bundleCases = "cases";
std::string savedCasePath(const std::string &bundle, uint64_t index);

/// The CPU architecture of this machine, such as "x86_64".
std::string hostArchitecture();

struct SavedCase {
  /// The host code with the PTX in it, and the symbol of its PackedFunction.
  std::string sharedObject, entry;
  Signature signature;
  /// For each run of the case: the inputs, the expected outputs, and a lit test
  /// that reproduces the run.
  std::vector<Tensors> inputSets, expected;
  std::vector<std::string> tests;

  std::string encode() const;
  /// Throws FormatError if `bytes` are damaged.
  static SavedCase decode(const std::string &bytes);
};

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_SAVEDCASE_H
