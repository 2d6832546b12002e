//===- Transfer.h - The position and mask of a vector transfer ------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_VECTOR_TRANSFER_H
#define MISFOLD_GENERATORS_DIALECTS_VECTOR_TRANSFER_H

#include "generators/dialects/vector/Vectors.h"

namespace misfold::vectors {

/// Everything about a `transfer_read` or `transfer_write` except its base and
/// its data. Patterns compare these between two transfers, so rules often reuse
/// a TransferPlace, or change it slightly.
struct TransferPlace {
  /// The entry of `dims` for a broadcast dimension.
  static constexpr int64_t broadcast = -1;

  /// The shape of the vector.
  Shape lanes;
  /// The permutation map: for each vector dimension, the dimension of the base
  /// that it runs along.
  Shape dims;
  SmallVector<Value> indices;
  SmallVector<bool> inBounds;
  Value mask;
  /// Whether `mask` goes on an enclosing `vector.mask`, instead of being the
  /// transfer's own mask operand.
  bool isMaskAround = false;
};

/// A random place, without broadcast dimensions, in a base of `sizes`.
TransferPlace drawPlace(Program &p, const Shape &sizes);
/// Returns `place` unchanged, or with one change: to an index, the mask, the
/// permutation, the vector shape or the `in_bounds` flags.
TransferPlace nearby(Program &p, TransferPlace place, const Shape &sizes);

/// Emits a `transfer_read` at `place`, sometimes with added broadcast
/// dimensions.
Value read(Program &p, Value base, TransferPlace place);
/// Emits a `transfer_write` at `place`. Returns the updated tensor, or `base`
/// itself if it is a memref.
Value write(Program &p, Value vector, Value base, const TransferPlace &place);

} // namespace misfold::vectors

#endif // MISFOLD_GENERATORS_DIALECTS_VECTOR_TRANSFER_H
