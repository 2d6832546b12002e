//===- Rules.cpp - The names and weights of the tosa rules ----------------===//

#include "generators/dialects/tosa/Rules.h"

#include "generators/engine/Rule.h"

namespace misfold {

namespace t = tosa_rules;

/// A rule that runs `rules` in order, to form a sequence of ops that a pattern
/// matches. Each rule usually takes the previous result as its main operand.
template <auto... rules>
static void chain(Program &p) {
  (rules(p), ...);
}

static constexpr Rule table[] = {
    {"tosa_unary", 8, t::unary},
    {"tosa_binary", 18, t::binary},
    {"tosa_mul", 8, t::multiply},
    {"tosa_pow", 1, t::power},
    {"tosa_compare", 6, t::compare},
    {"tosa_select", 6, t::choose},
    {"tosa_clamp", 3, t::clamp},
    {"tosa_negate", 3, t::negate},
    {"tosa_cast", 9, t::convert},
    {"tosa_rescale", 4, t::rescale},
    {"tosa_table", 1, t::lookUp},
    {"tosa_reshape", 7, t::reshape, Rule::Layout},
    {"tosa_transpose", 7, t::transpose, Rule::Layout},
    {"tosa_slice", 7, t::slice, Rule::Layout},
    {"tosa_tile", 4, t::tile},
    {"tosa_concat", 5, t::concat},
    {"tosa_pad", 4, t::pad},
    {"tosa_reverse", 3, t::reverse, Rule::Layout},
    {"tosa_gather", 6, t::gather},
    {"tosa_scatter", 2, t::scatter},
    {"tosa_resize", 3, t::resize},
    {"tosa_reduce", 9, t::reduce},
    {"tosa_argmax", 4, t::argmax},
    {"tosa_matmul", 3, t::matmul},
    {"tosa_convolution", 7, t::convolution},
    {"tosa_max_pool", 3, t::maxPool},
    {"tosa_avg_pool", 2, t::averagePool},
    {"tosa_clamp_twice", 3, chain<t::clamp, t::clamp>},
    {"tosa_negate_twice", 2, chain<t::negate, t::negate>},
    {"tosa_slice_of_pad", 3, chain<t::pad, t::slice>},
    {"tosa_slice_of_concat", 3, chain<t::concat, t::slice>},
    {"tosa_binary_transposed", 3, chain<t::transpose, t::binary, t::transpose>},
    {"tosa_mul_transposed", 1, chain<t::transpose, t::multiply, t::transpose>},
};

ArrayRef<Rule> tosaRules() { return table; }

} // namespace misfold
