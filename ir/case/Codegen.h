//===- Codegen.h - What a tuning asks of LLVM -----------------------------===//
//
// These settings are no pass of `mlir-opt`, but they stand in a tuning as one,
// so that they are written, read and shrunk like the rest:
//
//   --llvm-codegen=O3 --llvm-codegen=mattr=-avx2
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_CASE_CODEGEN_H
#define MISFOLD_IR_CASE_CODEGEN_H

#include "ir/case/Recipe.h"

#include "llvm/ADT/StringExtras.h"

namespace misfold {

/// With no field set, it is what `mlir-runner -O0` does: no pass of the middle
/// end, and a code generator that optimises all the same.
struct Codegen {
  static constexpr llvm::StringLiteral stepName = "llvm-codegen";

  /// `O0` to `O3`: the level of the middle end.
  unsigned level = 0;
  /// `fast-isel`: the code generator is at O0 too.
  bool isFast = false;
  /// `mattr=-avx,-fma`: the features of this machine that are not to be used.
  std::vector<std::string> disabled;

  static Codegen of(const Recipe &tuning) {
    Codegen codegen;
    for (const Step &step : tuning)
      if (step.name == stepName)
        codegen.read(step.options);
    return codegen;
  }

  /// x86's instructions for bf16 flush subnormals.
  static Step withoutBf16Instructions() {
    return {stepName.str(), "mattr=-avx512bf16,-avxneconvert"};
  }

  /// Takes in the options of one step. False if one of them is unknown.
  bool read(StringRef options) {
    for (StringRef option : llvm::split(options, ' ')) {
      if (option.consume_front("mattr=")) {
        for (StringRef feature : llvm::split(option, ',')) {
          if (!feature.starts_with("-"))
            return false;
          disabled.push_back(feature.str());
        }
      } else if (llvm::is_contained({"O0", "O1", "O2", "O3", "fast-isel"},
                                    option)) {
        isFast = option == "fast-isel";
        level = isFast ? 0 : option.back() - '0';
      } else if (!option.empty()) {
        return false;
      }
    }
    return true;
  }

  /// The flags that make `mlir-runner` do the same.
  std::vector<std::string> runnerFlags() const {
    std::vector<std::string> flags = {"-O" + std::to_string(level)};
    // Else it would fold the kernel into its caller's constants.
    if (level > 0)
      flags.emplace_back("--force-attribute=noinline");
    // It has no flag for the code generator's level.
    if (isFast)
      flags.insert(flags.end(), {"--fast-isel", "--optimize-regalloc=false",
                                 "--opt-bisect-limit=0"});
    if (!disabled.empty())
      flags.push_back("--mattr=" + llvm::join(disabled, ","));
    return flags;
  }
};

} // namespace misfold

#endif // MISFOLD_IR_CASE_CODEGEN_H
