//===- SavedCase.h - A compiled case, as a bundle holds it ----------------===//
//
// This has no LLVM in it, since misfold-replay reads them. docs/gpu.md has the
// format.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_SAVEDCASE_H
#define MISFOLD_BACKENDS_GPU_SAVEDCASE_H

#include "backends/devices/runtime/Invocation.h"

namespace misfold {

/// Of a bundle as a whole. A reader takes every version up to its own.
inline constexpr int bundleFormat = 1;

/// The files in a bundle's folder.
inline constexpr const char *bundleManifest = "bundle.json";
inline constexpr const char *bundleVerdicts = "verdicts.jsonl";
inline constexpr const char *bundleCases = "cases";
std::string savedCasePath(const std::string &bundle, uint64_t index);

/// What host code must be compiled for to run here: "x86_64".
std::string hostArchitecture();

struct SavedCase {
  /// The host code with the PTX in it, and the symbol of its PackedFunction.
  std::string sharedObject, entry;
  Signature signature;
  /// For each run: its inputs, what it must give, and it as a lit test.
  std::vector<Tensors> inputSets, expected;
  std::vector<std::string> tests;

  std::string encode() const;
  /// Throws an exception that says why, if `bytes` are damaged.
  static SavedCase decode(const std::string &bytes);
};

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_SAVEDCASE_H
