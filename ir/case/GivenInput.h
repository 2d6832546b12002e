//===- GivenInput.h - The values that --input gives -----------------------===//

#ifndef MISFOLD_IR_CASE_GIVENINPUT_H
#define MISFOLD_IR_CASE_GIVENINPUT_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

namespace misfold {

/// An argument of `type` from the path of a .npy file, an MLIR attribute with
/// its type, or a literal such as `7` or `[[1, -0.5], [inf, nan]]`. One number
/// fills a static shape. Nothing for "_", which leaves the argument open.
Expected<std::optional<Tensor>> readInput(StringRef text, Type type);

} // namespace misfold

#endif // MISFOLD_IR_CASE_GIVENINPUT_H
