//===- Rules.cpp - The names and weights of the vector rules --------------===//

#include "generators/dialects/vector/Rules.h"

#include "generators/engine/Program.h"
#include "generators/engine/Rule.h"

namespace misfold {

/// Sometimes follows `rule` with an extract or a strided slice of its result,
/// since most vector folders match such a pair.
template <auto rule>
static constexpr auto withExtractUser =
    withOptionalUser<rule, vectors::extract, vectors::extract,
                     vectors::extractSlice>;

static constexpr Rule table[] = {
    {"vector_transfer_read", 16, vectors::transferRead},
    {"vector_transfer_write", 16, vectors::transferWrite},
    {"vector_tensor_chain", 10, vectors::tensorChain},
    {"vector_buffer_chain", 14, vectors::bufferChain},
    {"vector_loop", 3, vectors::vectorLoop},
    {"vector_gather", 4, vectors::gather},
    {"vector_scatter", 2, vectors::scatter},
    {"vector_mask", 5, withExtractUser<vectors::mask>},
    {"vector_step", 2, vectors::step},
    {"vector_elementwise", 12, vectors::elementwise},
    {"vector_narrow_integers", 3, vectors::narrowIntegers},
    {"vector_broadcast", 9, withExtractUser<vectors::broadcast>, Rule::Layout},
    {"vector_shape_cast", 9, withExtractUser<vectors::shapeCast>, Rule::Layout},
    {"vector_transpose", 9, withExtractUser<vectors::transpose>, Rule::Layout},
    {"vector_shuffle", 6, withExtractUser<vectors::shuffle>},
    {"vector_interleave", 2, vectors::interleave},
    {"vector_deinterleave", 2, vectors::deinterleave},
    {"vector_bitcast", 3, withExtractUser<vectors::bitcast>},
    {"vector_extract", 12, vectors::extract},
    {"vector_insert", 9, withExtractUser<vectors::insert>},
    {"vector_extract_slice", 8, withExtractUser<vectors::extractSlice>,
     Rule::Layout},
    {"vector_insert_slice", 7, withExtractUser<vectors::insertSlice>},
    {"vector_from_elements", 5, withExtractUser<vectors::fromElements>},
    {"vector_to_elements", 3, vectors::toElements},
    {"vector_reduction", 5, vectors::reduction},
    {"vector_multi_reduction", 8, vectors::multiReduction},
    {"vector_contract", 10, vectors::contract},
    {"vector_outer_product", 3, vectors::outerProduct},
    {"vector_scan", 3, vectors::scan},
};

ArrayRef<Rule> vectorRules() { return table; }

} // namespace misfold
