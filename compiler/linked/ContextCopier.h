//===- ContextCopier.h - Copying a module into another MLIRContext --------===//

#ifndef MISFOLD_COMPILER_LINKED_CONTEXTCOPIER_H
#define MISFOLD_COMPILER_LINKED_CONTEXTCOPIER_H

#include "ir/MLIR.h"

#include "mlir/IR/IRMapping.h"

namespace misfold {

/// Does what Operation::clone() does, but into another context.
///
/// Going through text or bytecode would cost several times as much, would
/// reorder use lists, and would depend on the printers and parsers of ops,
/// which are under test themselves.
class ContextCopier {
public:
  explicit ContextCopier(mlir::MLIRContext &destination)
      : destination(&destination) {}

  /// `module` must verify.
  OwningOpRef<ModuleOp> copy(ModuleOp module);

private:
  Operation *prototypeOf(Operation &op);
  Operation *copyWithoutOperands(Operation &op, mlir::IRMapping &mapping);
  Type convert(Type type);
  SmallVector<Type> convert(mlir::TypeRange range);
  Type rebuild(Type type);
  mlir::Attribute convert(mlir::Attribute attribute);
  mlir::Attribute rebuild(mlir::Attribute attribute);
  mlir::Location convert(mlir::Location location) {
    return cast<mlir::LocationAttr>(convert(mlir::Attribute(location)));
  }

  mlir::MLIRContext *destination, *source = nullptr;
  /// A context never frees a type or an attribute, so these stay valid from one
  /// module of `source` to the next.
  llvm::DenseMap<Type, Type> types;
  llvm::DenseMap<mlir::Attribute, mlir::Attribute> attributes;
  llvm::DenseMap<std::pair<mlir::OperationName, mlir::Attribute>,
                 OwningOpRef<Operation *>>
      prototypes;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_LINKED_CONTEXTCOPIER_H
