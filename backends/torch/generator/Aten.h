//===- Aten.h - Building torch's ops --------------------------------------===//

#ifndef MISFOLD_BACKENDS_TORCH_GENERATOR_ATEN_H
#define MISFOLD_BACKENDS_TORCH_GENERATOR_ATEN_H

#include "generators/engine/Operands.h"

namespace misfold {

/// Operands and ops of the torch dialect, in `p`.
struct Aten {
  Program &p;

  Value integer(int64_t value) const;
  Value real(double value) const;
  Value boolean(bool value) const;
  Value none() const;
  /// `d` among `rank` dimensions, at times counted from the end.
  Value dimension(size_t d, size_t rank) const;
  /// A list of `values`, which are integers or else tensors.
  Value list(ValueRange values) const;
  /// A list of the sizes. Those that are dynamic may be asked of `like`.
  Value sizes(const Dims &dims, Value like, bool mayInfer) const;

  Type drawElement() const;
  Type elementOf(Value tensor) const;
  /// A new tensor: most often an argument, and else a literal or a transpose.
  Value fresh(const Dims &dims, Type element,
              const Filler &filler = anyData) const;
  /// The tensor that a rule works on: most often the last one that fits.
  Value subject(size_t leastRank = 0, bool notEmpty = false) const;

  /// `aten.name`, whose result has `dims` and the elements of `like`, or else
  /// of the first operand.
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
