//===- Rules.cpp - The table of the vector rules --------------------------===//

#include "generators/dialects/vector/Rules.h"

#include "generators/engine/Program.h"
#include "generators/engine/Rule.h"

namespace misfold {

/// Most folds of vectors take a part of what another op has made.
template <auto rule>
static constexpr auto picked =
    followed<rule, vectors::extract, vectors::extract, vectors::extractSlice>;

static constexpr Rule table[] = {
    {"vector_transfer_read", 16, vectors::transferRead},
    {"vector_transfer_write", 16, vectors::transferWrite},
    {"vector_tensor_chain", 10, vectors::tensorChain},
    {"vector_buffer_chain", 14, vectors::bufferChain},
    {"vector_loop", 3, vectors::vectorLoop},
    {"vector_gather", 4, vectors::gather},
    {"vector_scatter", 2, vectors::scatter},
    {"vector_mask", 5, picked<vectors::mask>},
    {"vector_step", 2, vectors::step},
    {"vector_elementwise", 12, vectors::elementwise},
    {"vector_narrow_integers", 3, vectors::narrowIntegers},
    {"vector_broadcast", 9, picked<vectors::broadcast>, Rule::Layout},
    {"vector_shape_cast", 9, picked<vectors::shapeCast>, Rule::Layout},
    {"vector_transpose", 9, picked<vectors::transpose>, Rule::Layout},
    {"vector_shuffle", 6, picked<vectors::shuffle>},
    {"vector_interleave", 2, vectors::interleave},
    {"vector_deinterleave", 2, vectors::deinterleave},
    {"vector_bitcast", 3, picked<vectors::bitcast>},
    {"vector_extract", 12, vectors::extract},
    {"vector_insert", 9, picked<vectors::insert>},
    {"vector_extract_slice", 8, picked<vectors::extractSlice>, Rule::Layout},
    {"vector_insert_slice", 7, picked<vectors::insertSlice>},
    {"vector_from_elements", 5, picked<vectors::fromElements>},
    {"vector_to_elements", 3, vectors::toElements},
    {"vector_reduction", 5, vectors::reduction},
    {"vector_multi_reduction", 8, vectors::multiReduction},
    {"vector_contract", 10, vectors::contract},
    {"vector_outer_product", 3, vectors::outerProduct},
    {"vector_scan", 3, vectors::scan},
};

ArrayRef<Rule> vectorRules() { return table; }

} // namespace misfold
