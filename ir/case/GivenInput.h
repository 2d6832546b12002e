//===- GivenInput.h - Parsing the values of --input -----------------------===//

#ifndef MISFOLD_IR_CASE_GIVENINPUT_H
#define MISFOLD_IR_CASE_GIVENINPUT_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

namespace misfold {

/// Parses `text` as an argument of `type`. It may be the path of a .npy file,
/// an MLIR attribute with its type, or a literal such as `7` or `[[1, -0.5],
/// [inf, nan]]`. A single number is splat over a static shape. Returns nothing
/// for "_", which lets misfold choose the value.
Expected<std::optional<Tensor>> readInput(StringRef text, Type type);

} // namespace misfold

#endif // MISFOLD_IR_CASE_GIVENINPUT_H
