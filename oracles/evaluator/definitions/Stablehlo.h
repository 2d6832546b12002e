//===- Stablehlo.h - What the definitions of StableHLO share --------------===//
//
// The definitions follow the StableHLO specification, and use its names.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_STABLEHLO_H
#define MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_STABLEHLO_H

#include "oracles/evaluator/definitions/Definer.h"

namespace misfold {

/// The text of the op's attribute `name`, which is of StableHLO's own; or "".
inline StringRef attributeText(Operation *op, StringRef name) {
  auto attribute = op->getAttrOfType<mlir::OpaqueAttr>(name);
  return attribute ? attribute.getAttrData().trim() : "";
}

/// "LT", for `#stablehlo<comparison_direction LT>`.
inline StringRef enumOf(Operation *op, StringRef name) {
  return attributeText(op, name).rsplit(' ').second;
}

/// The numbers that follow `field =` in an attribute such as
/// `#stablehlo.gather<offset_dims = [1], index_vector_dim = 2>`.
Axes fieldOf(Operation *op, StringRef attribute, StringRef field);

/// The integers in the 1-D tensor `list`, which must have `count`, as indices.
Exprs indicesIn(const Expr &list, int64_t count);

/// `stablehlo.pad`. A negative amount at an edge cuts elements off.
Expr padded(const Expr &tensor, const Expr &value, const Exprs &low,
            const Exprs &high, const Exprs &interior);

/// The windows that a convolution or `reduce_window` slides over its input.
struct Windows {
  Axes strides, dilations, baseDilations;
  /// The low and the high padding of each dimension, in turn.
  Axes padding;

  /// `tensor`, dilated and padded with `value` along `axes`.
  Expr prepare(const Expr &tensor, const Expr &value, const Axes &axes) const;
  /// How many windows of `size` fit in `extent`, along window dimension `i`.
  Expr count(int64_t i, const Expr &extent, const Expr &size) const;
  Expr coordinate(int64_t i, const Expr &window, const Expr &offset) const {
    return window * double(strides[i]) + offset * double(dilations[i]);
  }
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_STABLEHLO_H
