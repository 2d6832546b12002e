//===- Buffers.h - Where a rule gets its memrefs --------------------------===//
//
// A program takes and returns tensors. It copies them into buffers of its own,
// and out again, so that no store can show through a tensor.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_MEMREF_BUFFERS_H
#define MISFOLD_GENERATORS_DIALECTS_MEMREF_BUFFERS_H

#include "generators/engine/Builders.h"

namespace misfold {

mlir::MemRefType bufferType(ArrayRef<Dim> dims, Type element,
                            mlir::MemRefLayoutAttrInterface layout = {});

/// The buffer that `view` is a view of. It may be one that a branch or a loop
/// has chosen.
Value rootOf(Value view);
bool isWritable(Value view);
bool mayAlias(Value a, Value b);

/// A `memref.alloc`, which may outlive the region that it is made in.
Value heapBuffer(Program &p, const Dims &dims, Type element);
/// A writable buffer with no layout, in which nothing has been stored.
Value blankBuffer(Program &p, const Dims &dims, Type element);
/// The same, with data in it.
Value freshBuffer(Program &p, const Dims &dims, Type element);
/// An earlier buffer with these sizes and elements that `accept` takes, or a
/// new one.
Value bufferOperand(Program &p, const Dims &dims, Type element,
                    function_ref<bool(Value)> accept);

/// The buffer that a rule works on: most often the last one that fits.
Value bufferSubject(Program &p, const Wanted &wanted = {},
                    bool toWrite = false);

/// What `buffer` holds now, as a tensor.
Value snapshot(Program &p, Value buffer);

void offerBuffer(Program &p, Value buffer);
/// Offers a view that has been written, and the whole of its buffer.
void offerWritten(Program &p, Value view);

} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_MEMREF_BUFFERS_H
