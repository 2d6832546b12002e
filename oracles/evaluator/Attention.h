//===- Attention.h - Attention as one op ----------------------------------===//
//
// The bounds allow for the scale going onto either factor or onto their
// product, for a softmax in one pass or in tiles, and for weights that are
// narrowed to the values' type before or after their division. A row with no
// visible key is unknown, since IREE makes it NaN and PyTorch 0.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_ATTENTION_H
#define MISFOLD_ORACLES_EVALUATOR_ATTENTION_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// Each array is a view with one dimension for each loop; see alongLoops().
struct Attention {
  enum class Role : uint8_t {
    /// A batch, a head or a query: each point has a softmax of its own.
    Row,
    /// Summed over in Q·K.
    Feature,
    /// Runs over the keys.
    Key,
    /// Runs over the elements of a value.
    Column,
  };

  std::vector<Role> roles;
  Array query, key, value, result;
  /// Floats are added to the scores, and a false integer hides a key.
  std::optional<Array> mask;
  /// With these it is online: they and `result` hold the state so far, and the
  /// result is not divided by the sum.
  std::optional<Array> maximum, sum;

  Element scale;
  /// The types that the scale and the scores are computed in.
  ElementType scaleType, scoreType;
  /// Scores and the maximum are in units of log2, and not of the natural log.
  bool isBase2 = false;
  /// Changes the score at a point, before the mask does.
  std::function<Element(const Element &, Indices)> adjust;
};

/// A view of `array` over `loops`, whose dimension d runs along the loop
/// `along[d]`. The size of that loop must be the dimension's.
Array alongLoops(Machine &m, const Array &array, Indices along,
                 const Shape &loops);

/// Stores softmax(Q·K × scale + mask) · V in the result.
void attend(Machine &m, const Attention &attention);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_ATTENTION_H
