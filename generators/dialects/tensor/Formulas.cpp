//===- Formulas.cpp - Rules for products, convolutions and pooling --------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/dialects/tensor/Structured.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace mlir;

namespace misfold {

namespace {
/// A named linalg op with two tensor inputs, described like an einsum.
struct Formula {
  llvm::StringLiteral name;
  /// One letter for each dimension of the operand, naming the loop that indexes
  /// it. A capital such as `W` in `left` is a sliding window, indexed by W *
  /// stride + w * dilation.
  llvm::StringLiteral left, right, result;
};

/// The size of the loop for each letter, and each window's stride and dilation.
struct Loops {
  std::map<char, Dim> dims;
  Shape strides, dilations;
};
} // namespace

static constexpr Formula products[] = {
    {"matvec", "mk", "k", "m"},
    {"vecmat", "k", "kn", "n"},
    {"dot", "k", "k", ""},
    {"batch_matvec", "bmk", "bk", "bm"},
    {"batch_vecmat", "bk", "bkn", "bn"},
    {"mmt4d", "mkxz", "nkyz", "mnxy"},
    {"batch_mmt4d", "bmkxz", "bnkyz", "bmnxy"},
    {"quantized_matmul", "mk", "kn", "mn"},
    {"quantized_batch_matmul", "bmk", "bkn", "bmn"},
};

static constexpr Formula convolutions[] = {
    {"conv_1d", "W", "w", "W"},
    {"conv_2d", "HW", "hw", "HW"},
    {"conv_3d", "DHW", "dhw", "DHW"},
    {"conv_1d_nwc_wcf", "nWc", "wcf", "nWf"},
    {"conv_1d_ncw_fcw", "ncW", "fcw", "nfW"},
    {"depthwise_conv_1d_nwc_wc", "nWc", "wc", "nWc"},
    {"conv_2d_nhwc_hwcf", "nHWc", "hwcf", "nHWf"},
    {"conv_2d_nhwc_fhwc", "nHWc", "fhwc", "nHWf"},
    {"conv_2d_nchw_fchw", "ncHW", "fchw", "nfHW"},
    {"depthwise_conv_2d_nhwc_hwc", "nHWc", "hwc", "nHWc"},
    // Few rewrites match the ops from here on, so they are drawn less often.
    {"conv_2d_nhwc_hwcf_q", "nHWc", "hwcf", "nHWf"},
    {"conv_2d_nhwc_fhwc_q", "nHWc", "fhwc", "nHWf"},
    {"conv_2d_nchw_fchw_q", "ncHW", "fchw", "nfHW"},
    {"conv_2d_ngchw_fgchw", "ngcHW", "fgchw", "ngfHW"},
    {"conv_2d_ngchw_gfchw", "ngcHW", "gfchw", "ngfHW"},
    {"conv_2d_ngchw_gfchw_q", "ngcHW", "gfchw", "ngfHW"},
    {"conv_2d_nhwgc_gfhwc", "nHWgc", "gfhwc", "nHWgf"},
    {"conv_2d_nhwgc_gfhwc_q", "nHWgc", "gfhwc", "nHWgf"},
    {"conv_3d_ndhwc_dhwcf", "nDHWc", "dhwcf", "nDHWf"},
    {"conv_3d_ndhwc_dhwcf_q", "nDHWc", "dhwcf", "nDHWf"},
    {"conv_3d_ncdhw_fcdhw", "ncDHW", "fcdhw", "nfDHW"},
    {"depthwise_conv_1d_ncw_cw", "ncW", "cw", "ncW"},
    {"depthwise_conv_1d_nwc_wcm", "nWc", "wcm", "nWcm"},
    {"depthwise_conv_2d_nchw_chw", "ncHW", "chw", "ncHW"},
    {"depthwise_conv_2d_nhwc_hwc_q", "nHWc", "hwc", "nHWc"},
    {"depthwise_conv_2d_nhwc_hwcm", "nHWc", "hwcm", "nHWcm"},
    {"depthwise_conv_2d_nhwc_hwcm_q", "nHWc", "hwcm", "nHWcm"},
    {"depthwise_conv_3d_ndhwc_dhwc", "nDHWc", "dhwc", "nDHWc"},
    {"depthwise_conv_3d_ncdhw_cdhw", "ncDHW", "cdhw", "ncDHW"},
    {"depthwise_conv_3d_ndhwc_dhwcm", "nDHWc", "dhwcm", "nDHWcm"},
};
/// The number of entries at the start of `convolutions` that are drawn often.
static constexpr size_t commonConvolutions = 10;

static constexpr Formula poolings[] = {
    {"pooling_nwc_sum", "nWc", "w", "nWc"},
    {"pooling_nwc_max", "nWc", "w", "nWc"},
    {"pooling_nwc_min", "nWc", "w", "nWc"},
    {"pooling_nwc_max_unsigned", "nWc", "w", "nWc"},
    {"pooling_nwc_min_unsigned", "nWc", "w", "nWc"},
    {"pooling_ncw_sum", "ncW", "w", "ncW"},
    {"pooling_ncw_max", "ncW", "w", "ncW"},
    {"pooling_nhwc_sum", "nHWc", "hw", "nHWc"},
    {"pooling_nhwc_max", "nHWc", "hw", "nHWc"},
    {"pooling_nhwc_min", "nHWc", "hw", "nHWc"},
    {"pooling_nhwc_max_unsigned", "nHWc", "hw", "nHWc"},
    {"pooling_nhwc_min_unsigned", "nHWc", "hw", "nHWc"},
    {"pooling_nchw_sum", "ncHW", "hw", "ncHW"},
    {"pooling_nchw_max", "ncHW", "hw", "ncHW"},
    {"pooling_ndhwc_sum", "nDHWc", "dhw", "nDHWc"},
    {"pooling_ndhwc_max", "nDHWc", "dhw", "nDHWc"},
    {"pooling_ndhwc_min", "nDHWc", "dhw", "nDHWc"},
};

/// Chooses a stride, a dilation, a filter size and an output size for the
/// window `letter`, such that it stays within an input dimension of `whole`.
/// With `isDense`, the stride and the dilation are 1.
static void addWindow(Program &p, Loops &loops, char letter, Dim whole,
                      bool isDense) {
  int64_t stride = isDense ? 1 : p.draw.pick({1, 2, 2, 3});
  int64_t dilation = isDense ? 1 : p.draw.pick({1, 1, 2, 3});
  int64_t taps = std::min<int64_t>(p.draw.pick({1, 2, 2, 3, 3}),
                                   (whole.size - 1) / dilation + 1);
  int64_t places = (whole.size - 1 - (taps - 1) * dilation) / stride + 1;
  if (p.draw.chance(15))
    places = p.draw.range(1, places);
  loops.dims[letter] = {places, whole.isDynamic};
  loops.dims[llvm::toLower(letter)] = {taps};
  loops.strides.push_back(stride);
  loops.dilations.push_back(dilation);
}

static Dims dimsOf(Program &p, Loops &loops, StringRef letters) {
  Dims dims;
  for (char letter : letters) {
    if (!loops.dims.contains(letter))
      loops.dims[letter] = {p.draw.range(1, 3), drawDynamic(p)};
    dims.push_back(loops.dims[letter]);
  }
  return varyDynamic(p, dims);
}

static void emit(Program &p, const Formula &formula) {
  StringRef name = formula.name;
  size_t rank = formula.left.size();
  bool hasWindows = llvm::any_of(formula.left, llvm::isUpper);
  bool hasStrides = hasWindows && !llvm::all_of(formula.left, llvm::isUpper);
  bool isQuantized = name.ends_with("_q") || name.starts_with("quantized");
  Value left = mainNumericTensor(
      p, {.leastRank = rank, .mostRank = rank, .notEmpty = hasWindows});
  Type sum = drawCastTarget(p, elementOf(left));
  if ((isQuantized || name.ends_with("unsigned")) &&
      (!elementOf(left).isInteger() || !sum.isInteger() || sum.isInteger(1))) {
    left = tensorOperand(p, p.dims(left), p.builder.getI8Type());
    sum = p.builder.getI32Type();
  }

  Loops loops;
  bool isDense = !hasStrides || !p.draw.chance(55);
  for (auto [letter, dim] : llvm::zip_equal(formula.left, p.dims(left)))
    if (llvm::isUpper(letter))
      addWindow(p, loops, letter, dim, isDense);
    else
      loops.dims[letter] = dim;

  // A pooling op uses only the shape of its second input, so that may be a
  // `tensor.empty`.
  Type factor = drawCastSource(p, sum, elementOf(left));
  Dims dims = dimsOf(p, loops, formula.right);
  SmallVector<Value> inputs = {left, name.starts_with("pooling")
                                         ? destination(p, dims, factor)
                                         : tensorOperand(p, dims, factor)};
  while (isQuantized && inputs.size() < 4)
    inputs.push_back(scalarOperand(p, p.builder.getI32Type()));
  Value init = accumulator(p, dimsOf(p, loops, formula.result), sum);

  SmallVector<NamedAttribute> attributes;
  if (hasStrides && !(isDense && p.draw.chance(30)))
    attributes = {{"strides", p.builder.getI64TensorAttr(loops.strides)},
                  {"dilations", p.builder.getI64TensorAttr(loops.dilations)}};
  offerOrImitate(p, emitStructured(p, name, inputs, init, attributes));
}

void rules::product(Program &p) { emit(p, p.draw.pick(products)); }

void rules::convolution(Program &p) {
  ArrayRef<Formula> all = convolutions;
  emit(p, p.draw.pick(p.draw.chance(35) ? all.drop_front(commonConvolutions)
                                        : all.take_front(commonConvolutions)));
}

void rules::pooling(Program &p) { emit(p, p.draw.pick(poolings)); }

} // namespace misfold
