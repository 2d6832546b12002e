//===- Jit.h - Compile the LLVM dialect and load the code -----------------===//
//
// This replaces MLIR's ExecutionEngine, which is slow for many small modules
// because it sets up a target machine, its passes and a JIT session for each
// one. ExecutionEngine also ignores the code generation level it is given.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_CPU_JIT_H
#define MISFOLD_BACKENDS_CPU_JIT_H

#include "backends/devices/runtime/Invocation.h"
#include "ir/case/Codegen.h"

namespace misfold {

/// Maps symbol names to addresses. When code is linked, these take precedence
/// over the symbols of this process.
using Imports = llvm::StringMap<uint64_t>;

/// The error for a module that translates to LLVM IR which fails LLVM's
/// verifier.
struct InvalidTranslation
    : llvm::ErrorInfo<InvalidTranslation, llvm::StringError> {
  using ErrorInfo::ErrorInfo;
  static inline char ID = 0;
};

/// A relocatable object file.
struct ObjectCode {
  std::string bytes;
  /// The symbol of the PackedFunction wrapper around the entry function.
  std::string entry;
};

/// Compiles `lowered` to an object file for this machine, with a wrapper for
/// the function `entry`. The caller must first run prepareForLLVM() on
/// `lowered`.
Expected<ObjectCode> generateCode(ModuleOp lowered, StringRef entry,
                                  const Codegen &codegen);

/// Compiled code that is linked into this process and ready to call.
class MachineCode {
public:
  /// Links `object` into this process. `imports` must outlive the result.
  static Expected<std::unique_ptr<MachineCode>> load(const ObjectCode &object,
                                                     const Imports &imports);
  /// Shorthand for generateCode() followed by load().
  static Expected<std::unique_ptr<MachineCode>> compile(ModuleOp lowered,
                                                        StringRef entry,
                                                        const Codegen &codegen,
                                                        const Imports &imports);
  virtual ~MachineCode() = default;

  virtual PackedFunction entry() const = 0;
  /// Restores writable globals to their initial values, so that one run cannot
  /// affect the next.
  virtual void resetGlobals() = 0;
};

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_JIT_H
