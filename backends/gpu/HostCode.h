//===- HostCode.h - Compiling the code that launches kernels --------------===//
//
// The code is for any processor of this machine's architecture, and calls only
// the C library and backends/devices/runtime/Imports.h. So what runs in this
// process runs from a bundle too.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_HOSTCODE_H
#define MISFOLD_BACKENDS_GPU_HOSTCODE_H

#include "backends/Native.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"

namespace misfold {

/// Compiles `lowered`, which prepareForLLVM() has accepted, into this process.
Expected<std::unique_ptr<mlir::ExecutionEngine>>
compileHostCode(ModuleOp lowered, StringRef entry, bool keepObject = false);

struct SharedObject {
  std::string bytes;
  /// The symbol of the entry's PackedFunction.
  std::string entry;
};

/// The same code as a shared object, by the `linker` at that path. Nothing if
/// it cannot be compiled; an error if it cannot be linked.
Expected<std::optional<SharedObject>>
linkHostCode(ModuleOp lowered, StringRef entry, StringRef linker);

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_HOSTCODE_H
