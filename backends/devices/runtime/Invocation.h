//===- Invocation.h - Pass tensors to and from compiled code --------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_RUNTIME_INVOCATION_H
#define MISFOLD_BACKENDS_DEVICES_RUNTIME_INVOCATION_H

#include "ir/values/Tensor.h"

#include <functional>

namespace misfold {

/// A wrapper that lets any compiled function be called through one C type, as
/// in MLIR's ExecutionEngine. It takes an array with the address of each
/// argument, followed by the address at which to store the results.
using PackedFunction = void (*)(void **);

/// The type of an argument or result: a scalar, or a tensor that has been
/// bufferized to a memref with the identity layout.
struct ValueType {
  ElementType element;
  bool isShaped = false;
  unsigned rank = 0;

  /// How many 64-bit words the value takes. A memref descriptor has two
  /// pointers, an offset, and a size and a stride for each dimension.
  unsigned words() const { return isShaped ? 3 + 2 * rank : 1; }
};

struct Signature {
  std::vector<ValueType> arguments, results;
};

/// Owns the arguments for calls to a PackedFunction, and space for its results.
class Invocation {
public:
  /// Copies the elements of each tensor argument into a buffer from `allocate`.
  Invocation(const Signature &signature, const Tensors &arguments,
             const std::function<void *(size_t)> &allocate);
  Invocation(const Invocation &) = delete;

  void **packed() { return addresses.data(); }
  /// Reads the results that the last call with packed() stored.
  Tensors results() const;

private:
  std::vector<ValueType> resultTypes;
  std::vector<uint64_t> words, resultWords;
  std::vector<void *> addresses;
};

/// Builds an Invocation, hands its packed arguments to `call`, which must pass
/// them to the PackedFunction, and returns the results.
Tensors invoke(const Signature &signature, const Tensors &arguments,
               const std::function<void *(size_t)> &allocate,
               const std::function<void(void **)> &call);

} // namespace misfold

#endif // MISFOLD_BACKENDS_DEVICES_RUNTIME_INVOCATION_H
