//===- HostCode.h - Compile the host code that launches GPU kernels -------===//
//
// The code is compiled for a generic CPU of this machine's architecture, and
// calls only the C library and backends/devices/runtime/Imports.h. The same
// code can therefore be stored in a bundle and replayed on another machine.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_HOSTCODE_H
#define MISFOLD_BACKENDS_GPU_HOSTCODE_H

#include "backends/Native.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"

namespace misfold {

/// JIT-compiles `lowered`, on which the caller has run prepareForLLVM(). With
/// `keepObject`, the engine keeps the object file so that it can be dumped.
Expected<std::unique_ptr<mlir::ExecutionEngine>>
compileHostCode(ModuleOp lowered, StringRef entry, bool keepObject = false);

struct SharedObject {
  std::string bytes;
  /// The symbol of the PackedFunction wrapper around the entry function.
  std::string entry;
};

/// Compiles `lowered` as compileHostCode() does, and links it into a shared
/// object with the linker at the path `linker`. Returns nullopt if compiling
/// fails, and an error if linking fails.
Expected<std::optional<SharedObject>>
linkHostCode(ModuleOp lowered, StringRef entry, StringRef linker);

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_HOSTCODE_H
