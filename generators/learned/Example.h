//===- Example.h - One use of a user's op, and changes to it --------------===//

#ifndef MISFOLD_GENERATORS_LEARNED_EXAMPLE_H
#define MISFOLD_GENERATORS_LEARNED_EXAMPLE_H

#include "ir/case/OpMeanings.h"
#include "ir/values/Tensor.h"

namespace misfold {

/// An op on its own, in a module from outline().
class Example {
public:
  /// The example of `op`, with 3 for each dynamic size. Nothing if the
  /// generator could not use it: it has no results, refers to values or symbols
  /// outside of itself, or has a type that is neither isPlain() nor
  /// isUsersType().
  static std::optional<Example> of(Operation *op);
  /// Reads back text().
  Example(StringRef text, mlir::MLIRContext &context);

  Example clone() const { return Example(module.get().clone()); }
  std::string text() const;
  Operation *op() const { return outlinedOp(*module); }

  /// The sizes of the operands, then those of the results and of the values in
  /// the regions, and last the integers in the attributes.
  Shape numbers() const;
  void setNumbers(ArrayRef<int64_t> numbers);
  /// The position in numbers() of the first size of operand `i`. For the number
  /// of operands, that of the first result.
  size_t firstSizeOf(unsigned i) const;
  /// How many of numbers() are sizes.
  size_t countSizes() const;

  /// The element type of the first result, or else of the first operand, that
  /// isPlain(); null if there is none.
  Type mainElement() const;
  void replaceMainElement(Type element);
  void makeSizesDynamic();
  /// Sets a property or an attribute. A null `value` removes it.
  void setAttribute(StringRef name, mlir::Attribute value);

private:
  explicit Example(OwningOpRef<ModuleOp> module) : module(std::move(module)) {}
  void mapTypes(function_ref<Type(Type)> map);
  void mapNumbers(function_ref<int64_t(int64_t)> map);

  OwningOpRef<ModuleOp> module;
};

/// Whether all generator rules can use a value of `type`: a signless scalar, or
/// a ranked tensor of them.
bool isPlain(Type type);

/// Whether `type` is from the user's dialect, or is a ranked tensor of such a
/// type. Only the user's ops can make and use such a value.
bool isUsersType(Type type);

/// The text of `type` without its sizes.
std::string kindOf(Type type);

/// The sizes of a tensor; none for any other type.
ArrayRef<int64_t> sizesOf(Type type);

} // namespace misfold

#endif // MISFOLD_GENERATORS_LEARNED_EXAMPLE_H
