//===- Rules.cpp - The names and weights of the memref rules --------------===//

#include "generators/dialects/memref/Rules.h"

#include "generators/dialects/loops/Rules.h"
#include "generators/engine/Rule.h"

namespace misfold {

namespace buffers = rules::buffers;

static constexpr Rule table[] = {
    {"memref_subview", 22, buffers::subview, Rule::Layout},
    {"memref_cast", 7, buffers::cast, Rule::Layout},
    {"memref_expand_shape", 9, buffers::expandShape, Rule::Layout},
    {"memref_collapse_shape", 9, buffers::collapseShape, Rule::Layout},
    {"memref_transpose", 5, buffers::transpose, Rule::Layout},
    {"memref_reinterpret_cast", 6, buffers::reinterpretCast, Rule::Layout},
    {"memref_reshape", 3, buffers::reshape, Rule::Layout},
    {"memref_strided_metadata", 4, buffers::stridedMetadata},
    {"memref_dim", 4, buffers::dim},
    {"memref_load", 7, buffers::load},
    {"memref_store", 10, buffers::store},
    {"memref_atomic_update", 3, buffers::atomicUpdate},
    {"memref_copy", 7, buffers::copy},
    {"memref_structured", 12, buffers::structured},
    {"memref_to_tensor", 3, buffers::toTensor},
    {"memref_variable", 7, buffers::variable},
    {"memref_scratch", 4, buffers::scratch},
    {"memref_choice", 5, buffers::choice},
    {"alloc_tensor", 3, buffers::allocTensor},
    {"memref_affine_loops", 6, rules::affineBufferLoops},
    {"memref_scf_loops", 6, rules::scfBufferLoops},
};

ArrayRef<Rule> memrefRules() { return table; }

} // namespace misfold
