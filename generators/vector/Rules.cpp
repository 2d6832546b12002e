//===- Rules.cpp - The table of the vector rules --------------------------===//

#include "generators/vector/Rules.h"

#include "generators/Program.h"
#include "generators/Rule.h"

namespace misfold {

/// No other dialect brings this one along.
template <void (*Emit)(Program &)>
static void loading(Program &p) {
  p.builder.getContext()->getOrLoadDialect("vector");
  Emit(p);
}

static constexpr Rule table[] = {
    {"vector_transfer_read", 16, loading<vectors::transferRead>},
    {"vector_transfer_write", 16, loading<vectors::transferWrite>},
    {"vector_tensor_chain", 10, loading<vectors::tensorChain>},
    {"vector_buffer_chain", 14, loading<vectors::bufferChain>},
    {"vector_loop", 3, loading<vectors::vectorLoop>},
    {"vector_gather", 4, loading<vectors::gather>},
    {"vector_scatter", 2, loading<vectors::scatter>},
    {"vector_mask", 5, loading<vectors::mask>},
    {"vector_step", 2, loading<vectors::step>},
    {"vector_elementwise", 12, loading<vectors::elementwise>},
    {"vector_narrow_integers", 3, loading<vectors::narrowIntegers>},
    {"vector_broadcast", 9, loading<vectors::broadcast>, Rule::Layout},
    {"vector_shape_cast", 9, loading<vectors::shapeCast>, Rule::Layout},
    {"vector_transpose", 9, loading<vectors::transpose>, Rule::Layout},
    {"vector_shuffle", 4, loading<vectors::shuffle>},
    {"vector_interleave", 2, loading<vectors::interleave>},
    {"vector_deinterleave", 2, loading<vectors::deinterleave>},
    {"vector_bitcast", 3, loading<vectors::bitcast>},
    {"vector_extract", 12, loading<vectors::extract>},
    {"vector_insert", 9, loading<vectors::insert>},
    {"vector_extract_slice", 8, loading<vectors::extractSlice>, Rule::Layout},
    {"vector_insert_slice", 7, loading<vectors::insertSlice>},
    {"vector_from_elements", 5, loading<vectors::fromElements>},
    {"vector_to_elements", 3, loading<vectors::toElements>},
    {"vector_reduction", 5, loading<vectors::reduction>},
    {"vector_multi_reduction", 8, loading<vectors::multiReduction>},
    {"vector_contract", 10, loading<vectors::contract>},
    {"vector_outer_product", 3, loading<vectors::outerProduct>},
    {"vector_scan", 3, loading<vectors::scan>},
};

ArrayRef<Rule> vectorRules() { return table; }

} // namespace misfold
