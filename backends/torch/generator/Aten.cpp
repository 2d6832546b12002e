//===- Aten.cpp - Helpers that build ops of the torch dialect -------------===//

#include "backends/torch/generator/Aten.h"

#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"

using namespace mlir;

namespace misfold {

static Value emitOf(Program &p, StringRef name, StringRef type,
                    ValueRange operands, Attribute value = nullptr) {
  SmallVector<NamedAttribute, 1> attributes;
  if (value)
    attributes.emplace_back("value", value);
  return p
      .emit(name, operands, foreignType(p.builder.getContext(), "torch", type),
            attributes)
      ->getResult(0);
}

Value AtenBuilder::integer(int64_t value) const {
  return emitOf(p, "torch.constant.int", "int", {},
                p.builder.getI64IntegerAttr(value));
}

Value AtenBuilder::real(double value) const {
  return emitOf(p, "torch.constant.float", "float", {},
                p.builder.getF64FloatAttr(value));
}

Value AtenBuilder::boolean(bool value) const {
  return emitOf(p, "torch.constant.bool", "bool", {},
                p.builder.getBoolAttr(value));
}

Value AtenBuilder::none() const {
  return emitOf(p, "torch.constant.none", "none", {});
}

Value AtenBuilder::dimension(size_t d, size_t rank) const {
  return integer(int64_t(d) - (p.draw.chance(35) ? int64_t(rank) : 0));
}

Value AtenBuilder::list(ValueRange values) const {
  bool hasTensors =
      !values.empty() && isa<TensorType>(builtinTypeOf(values[0].getType()));
  return emitOf(p, "torch.prim.ListConstruct",
                hasTensors ? "list<vtensor>" : "list<int>", values);
}

Value AtenBuilder::sizes(const Dims &dims, Value like, bool mayInfer) const {
  Dims known = p.dims(like);
  size_t inferred =
      mayInfer && numElements(sizesOf(dims)) > 0 && p.draw.chance(40)
          ? p.draw.below(dims.size())
          : dims.size();
  SmallVector<Value> values;
  for (auto [d, dim] : llvm::enumerate(dims)) {
    const Dim *same = llvm::find(known, dim);
    if (d == inferred)
      values.push_back(integer(-1));
    else if (dim.isDynamic && same != known.end())
      values.push_back(emitOf(p, "torch.aten.size.int", "int",
                              {like, integer(same - known.begin())}));
    else
      values.push_back(integer(dim.size));
  }
  return list(values);
}

Type AtenBuilder::drawElement() const {
  Type type = drawElementType(p);
  return type.isIndex() ? p.builder.getF32Type() : type;
}

Type AtenBuilder::elementOf(Value tensor) const {
  return getElementTypeOrSelf(builtinTypeOf(tensor.getType()));
}

Value AtenBuilder::fresh(const Dims &dims, Type element,
                         const Filler &filler) const {
  Type type = torchTypeOf(tensorType(dims, element));
  unsigned form = p.draw.weighted({16, 2, 2});
  if (form == 1 && llvm::none_of(dims, std::mem_fn(&Dim::isDynamic))) {
    DenseElementsAttr data =
        toAttribute(p.builder.getContext(),
                    makeTensor(*elementTypeOf(element), sizesOf(dims), filler,
                               Flavour(p.draw.below(2)), p.draw.seed()));
    if (element.isInteger() && !element.isInteger(1))
      data = data.bitcast(p.builder.getIntegerType(
          element.getIntOrFloatBitWidth(), /*isSigned=*/true));
    return p.withSizes(
        p.emit("torch.vtensor.literal", {}, type, {{"value", data}})
            ->getResult(0),
        sizesOf(dims));
  }
  if (form != 2 || dims.size() < 2)
    return p.argument(type, sizesOf(dims), filler);
  Dims swapped = dims;
  size_t d = p.draw.below(dims.size() - 1);
  std::swap(swapped[d], swapped[d + 1]);
  return op("transpose.int",
            {fresh(swapped, element, filler), integer(d), integer(d + 1)},
            dims);
}

Value AtenBuilder::mainTensor(size_t leastRank, bool notEmpty) const {
  auto earlier = p.values([&](Value value) {
    return p.sizes(value).size() >= leastRank &&
           (!notEmpty || numElements(p.sizes(value)) > 0);
  });
  if (!earlier.empty() && !p.draw.chance(8))
    return p.draw.recent(earlier);
  Dims dims = drawDims(p, leastRank);
  for (Dim &dim : dims)
    dim.size = std::max<int64_t>(dim.size, notEmpty);
  Value tensor = fresh(dims, drawElement());
  p.share(tensor);
  return tensor;
}

Value AtenBuilder::op(StringRef name, ValueRange operands, const Dims &dims,
                      Value like) const {
  Type type =
      torchTypeOf(tensorType(dims, elementOf(like ? like : operands.front())));
  return p.withSizes(
      p.emit(("torch.aten." + name).str(), operands, type)->getResult(0),
      sizesOf(dims));
}

} // namespace misfold
