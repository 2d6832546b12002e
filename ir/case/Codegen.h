//===- Codegen.h - The settings of LLVM in a tuning -----------------------===//
//
// LLVM's settings are not passes of `mlir-opt`. A tuning holds them as steps of
// a pseudo-pass, so that they are printed, parsed and shrunk like any other
// step:
//
//   --llvm-codegen=O3 --llvm-codegen=mattr=-avx2
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_CASE_CODEGEN_H
#define MISFOLD_IR_CASE_CODEGEN_H

#include "ir/case/Recipe.h"

#include "llvm/ADT/StringExtras.h"

namespace misfold {

/// The default matches `mlir-runner -O0`, which runs no middle-end pass but
/// still optimises in the code generator.
struct Codegen {
  static constexpr llvm::StringLiteral stepName = "llvm-codegen";

  /// `O0` to `O3`: the optimisation level of LLVM's middle end.
  unsigned level = 0;
  /// `fast-isel`: the code generator is at O0 too.
  bool isFast = false;
  /// `mattr=-avx,-fma`: features of the host CPU that LLVM must not use.
  std::vector<std::string> disabled;

  static Codegen of(const Recipe &tuning) {
    Codegen codegen;
    for (const Step &step : tuning)
      if (step.name == stepName)
        codegen.read(step.options);
    return codegen;
  }

  /// A tuning step that disables x86's bf16 instructions, which flush
  /// subnormals to zero.
  static Step withoutBf16Instructions() {
    return {stepName.str(), "mattr=-avx512bf16,-avxneconvert"};
  }

  /// Applies the options of one step. Returns false if an option is unknown.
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

  /// The flags that give `mlir-runner` these settings.
  std::vector<std::string> runnerFlags() const {
    std::vector<std::string> flags = {"-O" + std::to_string(level)};
    // Otherwise LLVM would inline the entry into the test's `@main` and
    // constant-fold it, and the code under test would never run.
    if (level > 0)
      flags.emplace_back("--force-attribute=noinline");
    // `mlir-runner` has no flag for the code generator's level, so imitate O0.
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
