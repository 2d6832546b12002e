//===- ContextCopier.cpp - Copying a module into another MLIRContext ------===//

#include "compiler/linked/ContextCopier.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace misfold {

/// The copy of a type or an attribute that `parse` makes from its text.
/// Starting MLIR's parser is slow, so rebuild() makes the commonest kinds
/// directly.
template <typename T, typename Parse>
static T reparse(T original, Parse parse) {
  std::string text = formatv("{0}", original);
  T copy = parse(text);
  if (!copy)
    llvm::reportFatalInternalError("MLIR cannot read back " + Twine(text));
  return copy;
}

/// The parser would simplify some expressions, because their text does not show
/// how a sum is grouped.
static AffineExpr rebuildIn(MLIRContext *context, AffineExpr expr) {
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(expr))
    return getAffineBinaryOpExpr(expr.getKind(),
                                 rebuildIn(context, binary.getLHS()),
                                 rebuildIn(context, binary.getRHS()));
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return getAffineDimExpr(dim.getPosition(), context);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return getAffineSymbolExpr(symbol.getPosition(), context);
  return getAffineConstantExpr(cast<AffineConstantExpr>(expr).getValue(),
                               context);
}

static SmallVector<AffineExpr> rebuildIn(MLIRContext *context,
                                         ArrayRef<AffineExpr> exprs) {
  return llvm::map_to_vector(
      exprs, [&](AffineExpr expr) { return rebuildIn(context, expr); });
}

Type ContextCopier::rebuild(Type type) {
  if (auto tensor = dyn_cast<RankedTensorType>(type);
      tensor && !tensor.getEncoding())
    return RankedTensorType::get(tensor.getShape(),
                                 convert(tensor.getElementType()));
  if (auto function = dyn_cast<FunctionType>(type))
    return FunctionType::get(destination, convert(function.getInputs()),
                             convert(function.getResults()));
  return reparse(type,
                 [&](StringRef text) { return parseType(text, destination); });
}

Type ContextCopier::convert(Type type) {
  if (Type known = types.lookup(type))
    return known;
  Type copy = rebuild(type);
  return types[type] = copy;
}

SmallVector<Type> ContextCopier::convert(TypeRange range) {
  return llvm::map_to_vector(range, [&](Type type) { return convert(type); });
}

Attribute ContextCopier::rebuild(Attribute attribute) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return IntegerAttr::get(convert(integer.getType()), integer.getValue());
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return FloatAttr::get(convert(real.getType()), real.getValue());
  if (auto array = dyn_cast<DenseArrayAttr>(attribute))
    return DenseArrayAttr::get(convert(array.getElementType()), array.size(),
                               array.getRawData());
  if (auto type = dyn_cast<TypeAttr>(attribute))
    return TypeAttr::get(convert(type.getValue()));
  if (auto place = dyn_cast<FileLineColLoc>(attribute))
    return FileLineColLoc::get(destination, place.getFilename().strref(),
                               place.getLine(), place.getColumn());
  // The text of these two could be huge, or would leave out the data.
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute))
    return DenseElementsAttr::getFromRawBuffer(
        cast<ShapedType>(convert(dense.getType())), dense.getRawData());
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute))
    if (const AsmResourceBlob *blob = resource.getRawHandle().getBlob())
      return DenseResourceElementsAttr::get(
          cast<ShapedType>(convert(resource.getType())),
          resource.getRawHandle().getKey(),
          HeapAsmResourceBlob::allocateAndCopyWithAlign(
              blob->getData(), blob->getDataAlignment()));
  if (auto affine = dyn_cast<AffineMapAttr>(attribute)) {
    AffineMap map = affine.getValue();
    return AffineMapAttr::get(
        AffineMap::get(map.getNumDims(), map.getNumSymbols(),
                       rebuildIn(destination, map.getResults()), destination));
  }
  if (auto affine = dyn_cast<IntegerSetAttr>(attribute)) {
    IntegerSet set = affine.getValue();
    return IntegerSetAttr::get(IntegerSet::get(
        set.getNumDims(), set.getNumSymbols(),
        rebuildIn(destination, set.getConstraints()), set.getEqFlags()));
  }
  // The body of an opaque attribute can be any text, even one that does not
  // parse.
  if (auto opaque = dyn_cast<OpaqueAttr>(attribute))
    return OpaqueAttr::get(
        StringAttr::get(destination, opaque.getDialectNamespace().strref()),
        opaque.getAttrData(), convert(opaque.getType()));
  // Containers are taken apart, because they may hold any of the above.
  if (auto array = dyn_cast<ArrayAttr>(attribute))
    return ArrayAttr::get(destination,
                          llvm::map_to_vector(array, [&](Attribute element) {
                            return convert(element);
                          }));
  if (auto dictionary = dyn_cast<DictionaryAttr>(attribute)) {
    SmallVector<NamedAttribute> entries;
    for (NamedAttribute entry : dictionary)
      entries.emplace_back(
          StringAttr::get(destination, entry.getName().strref()),
          convert(entry.getValue()));
    return DictionaryAttr::getWithSorted(destination, entries);
  }
  return reparse(attribute, [&](StringRef text) {
    return parseAttribute(text, destination);
  });
}

Attribute ContextCopier::convert(Attribute attribute) {
  if (Attribute known = attributes.lookup(attribute))
    return known;
  Attribute copy = rebuild(attribute);
  return attributes[attribute] = copy;
}

/// An op in the destination that has the name and the properties of `op`, and
/// nothing else.
Operation *ContextCopier::prototypeOf(Operation &op) {
  Attribute properties = op.getPropertiesAsAttribute();
  OwningOpRef<Operation *> &prototype = prototypes[{op.getName(), properties}];
  if (!prototype) {
    destination->getOrLoadDialect(op.getName().getDialectNamespace());
    OperationState state(UnknownLoc::get(destination),
                         op.getName().getStringRef());
    if (properties)
      state.propertiesAttr = convert(properties);
    prototype = Operation::create(state);
  }
  return *prototype;
}

/// Copies `op` with its regions. The operands are left for later, because a use
/// may come before its definition in the order of the blocks.
Operation *ContextCopier::copyWithoutOperands(Operation &op,
                                              IRMapping &mapping) {
  Operation *prototype = prototypeOf(op);
  Operation *copy = Operation::create(
      convert(op.getLoc()), prototype->getName(), convert(op.getResultTypes()),
      /*operands=*/{},
      cast<DictionaryAttr>(convert(op.getRawDictionaryAttrs())),
      prototype->getPropertiesStorage(),
      llvm::map_to_vector(op.getSuccessors(),
                          [&](Block *block) { return mapping.lookup(block); }),
      op.getNumRegions());
  mapping.map(&op, copy);
  mapping.map(op.getResults(), copy->getResults());

  for (auto [region, regionCopy] :
       llvm::zip_equal(op.getRegions(), copy->getRegions())) {
    for (Block &block : region) {
      Block &blockCopy = regionCopy.emplaceBlock();
      mapping.map(&block, &blockCopy);
      for (BlockArgument argument : block.getArguments())
        mapping.map(argument,
                    blockCopy.addArgument(convert(argument.getType()),
                                          convert(argument.getLoc())));
    }
    for (Block &block : region)
      for (Operation &inner : block)
        mapping.lookup(&block)->push_back(copyWithoutOperands(inner, mapping));
  }
  return copy;
}

OwningOpRef<ModuleOp> ContextCopier::copy(ModuleOp module) {
  if (std::exchange(source, module.getContext()) != module.getContext()) {
    types.clear();
    attributes.clear();
    prototypes.clear();
  }
  if (source->allowsUnregisteredDialects())
    destination->allowUnregisteredDialects();

  IRMapping mapping;
  OwningOpRef<ModuleOp> result =
      cast<ModuleOp>(copyWithoutOperands(*module, mapping));
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getNumOperands() != 0)
      mapping.lookup(op)->setOperands(
          llvm::map_to_vector(op->getOperands(), [&](Value value) {
            return mapping.lookup(value);
          }));
  });
  return result;
}

} // namespace misfold
