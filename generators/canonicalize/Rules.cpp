//===- Rules.cpp - The table of the rules on tensors ----------------------===//

#include "generators/canonicalize/Rules.h"

#include "generators/Rule.h"

namespace misfold {

static constexpr Rule table[] = {
    {"extract_slice", 14, rules::extractSlice, Rule::Layout},
    {"insert_slice", 14, rules::insertSlice},
    {"cast", 8, rules::cast, Rule::Layout},
    {"pad", 10, rules::pad},
    {"concat", 7, rules::concat},
    {"expand_shape", 10, rules::expandShape, Rule::Layout},
    {"collapse_shape", 10, rules::collapseShape, Rule::Layout},
    {"transpose", 7, rules::transpose, Rule::Layout},
    {"broadcast", 7, rules::broadcast, Rule::Layout},
    {"pack", 7, rules::pack},
    {"unpack", 7, rules::unpack},
    {"dim", 5, rules::dim},
    {"extract", 6, rules::extract},
    {"insert", 4, rules::insert},
    {"splat", 3, rules::splat},
    {"from_elements", 3, rules::fromElements},
    {"generate", 4, rules::generate},
    {"fill", 6, rules::fill},
    {"copy", 4, rules::copy},
    {"scalar_arithmetic", 8, rules::scalarArithmetic},
    {"tensor_arithmetic", 5, rules::tensorArithmetic},
    {"generic", 22, rules::generic},
    {"map", 4, rules::map},
    {"reduce", 5, rules::reduce},
    {"parallel_reduce", 5, rules::parallelReduce},
    {"matmul", 4, rules::matmul},
    {"batch_matmul", 3, rules::batchMatmul},
    {"softmax", 2, rules::softmax},
    {"gather", 4, rules::gather},
    {"attention", 1, rules::attention},
};

ArrayRef<Rule> tensorRules() { return table; }

} // namespace misfold
