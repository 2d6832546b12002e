//===- Jit.h - From the LLVM dialect to code in this process --------------===//
//
// MLIR's ExecutionEngine sets up a target machine, its passes and a session for
// each module, and ignores the level that it is given for code generation.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_CPU_JIT_H
#define MISFOLD_BACKENDS_CPU_JIT_H

#include "backends/devices/runtime/Invocation.h"
#include "ir/case/Codegen.h"

namespace misfold {

/// The addresses of functions that take the place of this process's.
using Imports = llvm::StringMap<uint64_t>;

/// The translation has given IR that LLVM's verifier rejects.
struct InvalidTranslation
    : llvm::ErrorInfo<InvalidTranslation, llvm::StringError> {
  using ErrorInfo::ErrorInfo;
  static inline char ID = 0;
};

/// A relocatable object file.
struct ObjectCode {
  std::string bytes;
  /// The symbol of the entry's PackedFunction.
  std::string entry;
};

/// Compiles `lowered`, which prepareForLLVM() has accepted.
Expected<ObjectCode> generateCode(ModuleOp lowered, StringRef entry,
                                  const Codegen &codegen);

class MachineCode {
public:
  /// `imports` must outlive the result.
  static Expected<std::unique_ptr<MachineCode>> load(const ObjectCode &object,
                                                     const Imports &imports);
  /// generateCode(), and then load().
  static Expected<std::unique_ptr<MachineCode>> compile(ModuleOp lowered,
                                                        StringRef entry,
                                                        const Codegen &codegen,
                                                        const Imports &imports);
  virtual ~MachineCode() = default;

  virtual PackedFunction entry() const = 0;
  /// Gives the globals their initial values again.
  virtual void resetGlobals() = 0;
};

} // namespace misfold

#endif // MISFOLD_BACKENDS_CPU_JIT_H
