//===- ForeignDialects.h - The dialects that misfold does not link --------===//
//
// The ops of IREE, torch-mlir and Triton live in a module as unregistered ops,
// with opaque types. Only their functions are read as `func.func`, so that a
// case's entry is always one.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_CASE_FOREIGNDIALECTS_H
#define MISFOLD_IR_CASE_FOREIGNDIALECTS_H

#include "compiler/Project.h"

#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace misfold {

Operation *buildForeign(mlir::OpBuilder &builder, StringRef name,
                        ValueRange operands, mlir::TypeRange results,
                        ArrayRef<mlir::NamedAttribute> attributes = {},
                        unsigned regions = 0);

/// The type `!dialect.body`.
Type foreignType(mlir::MLIRContext *context, StringRef dialect,
                 const Twine &body);

/// The type that holds the same values as `type`: a tensor or a scalar for one
/// of torch's, and for a pointer the memref that it points into. Any other is
/// its own.
Type builtinTypeOf(Type type);

/// Whether `op` is another project's constant, list, cast or terminator.
bool isForeignFiller(Operation *op);

/// Whether `root` has an op or an argument of `dialect`.
bool usesDialect(Operation *root, StringRef dialect);

/// `text` with the functions of Triton and IREE as those of `func`.
std::string withBuiltinFunctions(std::string text);
/// The other way round, for Triton.
std::string withTritonFunctions(std::string text);

//===-- torch -------------------------------------------------------------===//

/// The `!torch.vtensor` that builtinTypeOf() takes to `tensor`.
Type torchTypeOf(mlir::RankedTensorType tensor);

/// Casts between a type of torch's and its builtin one, if they differ.
Value castToBuiltin(mlir::OpBuilder &builder, Value value);
Value castFromBuiltin(mlir::OpBuilder &builder, Value value, Type type);

//===-- Triton ------------------------------------------------------------===//

/// Whether `type` is a `!tt.ptr`, or a tensor of them.
bool holdsPointers(Type type);
/// What those point to.
Type pointeeOf(Type type);

inline bool isKernel(mlir::FunctionOpInterface function) {
  return llvm::any_of(function.getArgumentTypes(), holdsPointers);
}

/// The attribute of a kernel that gives its programs on up to three axes.
inline constexpr llvm::StringLiteral gridAttribute = "misfold.grid";
std::array<int64_t, 3> gridOf(Operation *kernel);

inline constexpr llvm::StringLiteral divisibilityAttribute = "tt.divisibility";
/// What `kernel` promises its argument `number` to be a multiple of.
int64_t divisibilityOf(mlir::FunctionOpInterface kernel, unsigned number);

} // namespace misfold

#endif // MISFOLD_IR_CASE_FOREIGNDIALECTS_H
