//===- Npy.h - NumPy's .npy format ----------------------------------------===//

#ifndef MISFOLD_IR_VALUES_NPY_H
#define MISFOLD_IR_VALUES_NPY_H

#include "ir/values/Tensor.h"

#include <optional>
#include <string_view>
#include <variant>

namespace misfold {

/// The array in a .npy file as elements of `type`, or else what is wrong.
/// Floats are rounded to it, and integers must fit. Two raw bytes, which is how
/// NumPy saves a bfloat16, are taken as they are.
std::variant<Tensor, std::string> readNpy(std::string_view bytes,
                                          ElementType type);

/// `value` as an integer of `type`, if it fits as signed or as unsigned.
std::optional<Element> fitInteger(ElementType type, __int128 value);

} // namespace misfold

#endif // MISFOLD_IR_VALUES_NPY_H
