//===- Transfer.h - Where a transfer reads or writes ----------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_VECTOR_TRANSFER_H
#define MISFOLD_GENERATORS_DIALECTS_VECTOR_TRANSFER_H

#include "generators/dialects/vector/Vectors.h"

namespace misfold::vectors {

/// All of a transfer but its memory and its data. Patterns compare the places
/// of two transfers, so one is often taken again, or just missed.
struct Place {
  static constexpr int64_t broadcast = -1;

  Shape lanes;
  /// The dimension of the memory that each one of the vector runs along.
  Shape dims;
  SmallVector<Value> indices;
  SmallVector<bool> inBounds;
  Value mask;
  /// The mask is that of a `vector.mask`, and no operand.
  bool isMaskAround = false;
};

/// A place in memory of `sizes`, which has no broadcast.
Place drawPlace(Program &p, const Shape &sizes);
/// `place`, or one that differs from it in one way.
Place nearby(Program &p, Place place, const Shape &sizes);

/// Reads at `place`, and may add broadcast dimensions.
Value read(Program &p, Value base, Place place);
/// Returns the tensor that has been written, or the buffer.
Value write(Program &p, Value vector, Value base, const Place &place);

} // namespace misfold::vectors

#endif // MISFOLD_GENERATORS_DIALECTS_VECTOR_TRANSFER_H
