//===- Rules.cpp - The names and weights of the tensor rules --------------===//

#include "generators/dialects/tensor/Rules.h"

#include "generators/engine/Program.h"
#include "generators/engine/Rule.h"

namespace misfold {

using rules::broadcast, rules::collapseShape, rules::expandShape, rules::dim,
    rules::extract, rules::extractSlice, rules::insertSlice, rules::pad,
    rules::transpose;

static constexpr Rule table[] = {
    {"extract_slice", 14,
     withOptionalUser<extractSlice, extractSlice, extractSlice, insertSlice,
                      pad, extract, dim>,
     Rule::Layout},
    {"insert_slice", 14,
     withOptionalUser<insertSlice, extractSlice, insertSlice>},
    {"cast", 8, rules::cast, Rule::Layout},
    {"pad", 10, withOptionalUser<pad, insertSlice, extractSlice, pad>},
    {"concat", 7, withOptionalUser<rules::concat, extractSlice>},
    {"expand_shape", 10,
     withOptionalUser<expandShape, collapseShape, collapseShape, expandShape,
                      extractSlice, insertSlice>,
     Rule::Layout},
    {"collapse_shape", 10,
     withOptionalUser<collapseShape, expandShape, collapseShape, extractSlice,
                      insertSlice>,
     Rule::Layout},
    {"reshape", 4, rules::reshape, Rule::Layout},
    {"unranked_cast", 2, rules::unrankedCast},
    {"bitcast", 1, rules::bitcast},
    {"transpose", 9, withOptionalUser<transpose, transpose, transpose, extract>,
     Rule::Layout},
    {"broadcast", 9, withOptionalUser<broadcast, transpose, broadcast, extract>,
     Rule::Layout},
    {"pack", 7, withOptionalUser<rules::pack, transpose, dim>},
    {"unpack", 7, withOptionalUser<rules::unpack, extractSlice, transpose>},
    {"dim", 5, dim},
    {"extract", 6, extract},
    {"insert", 4, withOptionalUser<rules::insert, extract, rules::insert>},
    {"splat", 3,
     withOptionalUser<rules::splat, extract, extractSlice, expandShape>},
    {"from_elements", 4, withOptionalUser<rules::fromElements, extract>},
    {"generate", 4, withOptionalUser<rules::generate, extract, dim>},
    {"fill", 7, rules::fill},
    {"copy", 5, rules::copy},
    {"scalar_arithmetic", 8, rules::scalarArithmetic},
    {"tensor_arithmetic", 6,
     withOptionalUser<rules::tensorArithmetic, extract>},
    {"sampled_arithmetic", 22, rules::sampledArithmetic},
    {"select_tensor", 2, rules::selectTensor},
    {"bounded_arithmetic", 6, rules::boundedArithmetic},
    {"generic", 22, rules::generic},
    {"generic_with_arithmetic_maps", 12, rules::genericWithArithmeticMaps},
    {"named_elementwise", 7, rules::namedElementwise},
    {"elementwise", 4, rules::elementwise},
    {"map", 4, rules::map},
    {"reduce", 5, rules::reduce},
    {"parallel_reduce", 5, rules::parallelReduce},
    {"matmul", 6, rules::matmul},
    {"batch_matmul", 3, rules::batchMatmul},
    {"batch_reduce_matmul", 1, rules::batchReduceMatmul},
    {"contract", 3, rules::contract},
    {"product", 4, rules::product},
    {"convolution", 8, rules::convolution},
    {"pooling", 4, rules::pooling},
    {"softmax", 2, rules::softmax},
    {"gather", 4, rules::gather},
    {"gather_slices", 1, rules::gatherSlices},
    {"scatter_slices", 1, rules::scatterSlices},
    {"attention", 1, rules::attention},
};

ArrayRef<Rule> tensorRules() { return table; }

} // namespace misfold
