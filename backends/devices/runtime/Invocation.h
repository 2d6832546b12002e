//===- Invocation.h - Calling a lowered function --------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_RUNTIME_INVOCATION_H
#define MISFOLD_BACKENDS_DEVICES_RUNTIME_INVOCATION_H

#include "ir/values/Tensor.h"

#include <functional>

namespace misfold {

/// The wrapper that MLIR's execution engine makes for each function. It takes
/// the address of each argument, and then that of the results.
using PackedFunction = void (*)(void **);

/// A scalar, or a tensor that has become a memref of the identity layout.
struct ValueType {
  ElementType element;
  bool isShaped = false;
  unsigned rank = 0;

  /// The 64-bit words that it is passed in.
  unsigned words() const { return isShaped ? 3 + 2 * rank : 1; }
};

struct Signature {
  std::vector<ValueType> arguments, results;
};

/// The arguments of a PackedFunction, and room for its results.
class Invocation {
public:
  /// Copies `arguments` into memory from `allocate`.
  Invocation(const Signature &signature, const Tensors &arguments,
             const std::function<void *(size_t)> &allocate);
  Invocation(const Invocation &) = delete;

  void **packed() { return addresses.data(); }
  /// Those of the last call.
  Tensors results() const;

private:
  std::vector<ValueType> resultTypes;
  std::vector<uint64_t> words, resultWords;
  std::vector<void *> addresses;
};

/// Has `call` pass an Invocation to a PackedFunction, and reads the results.
Tensors invoke(const Signature &signature, const Tensors &arguments,
               const std::function<void *(size_t)> &allocate,
               const std::function<void(void **)> &call);

} // namespace misfold

#endif // MISFOLD_BACKENDS_DEVICES_RUNTIME_INVOCATION_H
