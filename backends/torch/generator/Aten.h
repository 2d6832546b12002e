//===- Aten.h - Helpers that build ops of the torch dialect ---------------===//

#ifndef MISFOLD_BACKENDS_TORCH_GENERATOR_ATEN_H
#define MISFOLD_BACKENDS_TORCH_GENERATOR_ATEN_H

#include "generators/engine/Operands.h"

namespace misfold {

/// Emits constants, operands and `torch.aten` ops into `p`. The torch dialect
/// is not linked, so they are all unregistered ops.
struct AtenBuilder {
  Program &p;

  Value integer(int64_t value) const;
  Value real(double value) const;
  Value boolean(bool value) const;
  Value none() const;
  /// A constant for dimension `d` of `rank`, sometimes in its negative form,
  /// `d` - `rank`.
  Value dimension(size_t d, size_t rank) const;
  /// A `torch.prim.ListConstruct` of `values`, which are all integers or all
  /// tensors.
  Value list(ValueRange values) const;
  /// The list of the sizes in `dims`. A dynamic size is an `aten.size.int` of
  /// `like`, if `like` has such a dimension. With `mayInfer`, one size may be
  /// -1.
  Value sizes(const Dims &dims, Value like, bool mayInfer) const;

  Type drawElement() const;
  Type elementOf(Value tensor) const;
  /// A new tensor: usually a function argument, and otherwise a literal or the
  /// transpose of a new tensor.
  Value fresh(const Dims &dims, Type element,
              const Filler &filler = anyData) const;
  /// The main operand for a torch rule: usually the most recent tensor that
  /// fits, and otherwise an older or a new one.
  Value mainTensor(size_t leastRank = 0, bool notEmpty = false) const;

  /// Emits `torch.aten.<name>` with a result of shape `dims`. The element type
  /// is that of `like`, or of the first operand if `like` is null.
  Value op(StringRef name, ValueRange operands, const Dims &dims,
           Value like = nullptr) const;
};

namespace torch_rules {
void view(Program &p);
void flatten(Program &p);
void unflatten(Program &p);
void unsqueeze(Program &p);
void squeeze(Program &p);
void permute(Program &p);
void transpose(Program &p);
void slice(Program &p);
void selectOne(Program &p);
void expand(Program &p);
void flip(Program &p);
void concatenate(Program &p);
} // namespace torch_rules

} // namespace misfold

#endif // MISFOLD_BACKENDS_TORCH_GENERATOR_ATEN_H
