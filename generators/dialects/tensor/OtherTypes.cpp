//===- OtherTypes.cpp - Small floats, complex and resources ---------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/engine/Builders.h"
#include "generators/engine/Expression.h"
#include "generators/engine/Operands.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace misfold {

/// A `linalg.generic` that applies `body` to each element of `inputs`, which
/// have one shape.
static Value mapped(Program &p, ArrayRef<Value> inputs, Type result,
                    function_ref<Value(ValueRange)> body) {
  Dims dims = p.dims(inputs.front());
  AffineMap identity = p.builder.getMultiDimIdentityMap(dims.size());
  auto accesses = llvm::map_to_vector(
      inputs, [&](Value input) { return Access{input, identity}; });
  return generic(p, accesses, Access{emptyTensor(p, dims, result), identity},
                 [&](ValueRange x) { return SmallVector<Value>{body(x)}; })[0];
}

/// Makes a float of 8 bits or less from bits, a constant or a wider float,
/// perhaps computes with it, and widens it.
void rules::smallFloats(Program &p) {
  ElementType format = ArrayRef(floatFormats)
                           .drop_front(4)[p.draw.below(floatFormats.size() - 4)]
                           .type;
  if (p.draw.chance(50))
    format = *ElementType::named(
        p.draw.pick({"f8E4M3FN", "f4E2M1FN", "f8E8M0FNU", "f8E5M2"}));
  Type small = p.typeOf(format);
  Type wide = p.typeOf(p.draw.pick(
      {ElementType::f32(), ElementType::f16(), ElementType::bf16()}));
  Type source =
      p.draw.pick<Type>({p.builder.getIntegerType(format.width), wide, small});
  // Any bits are a value, but most numbers would overflow the format.
  auto filler = [&](ElementType type, Flavour flavour, int64_t position,
                    Random &random) {
    if (flavour == Flavour::Wild)
      return edgeCaseData(type, flavour, position, random);
    double number = double(random.range(format.isPowerOfTwo() ? 1 : -8, 8)) / 4;
    Element x = Element::number(format, number);
    return !type.isFloat()         ? Element::integer(type, x.toBits(format))
           : format.isPowerOfTwo() ? x
                                   : Element::number(type, number);
  };
  Value input = freshTensor(p, drawDims(p, 1, 2), source, filler);
  auto widened = [&](ValueRange x) -> Value {
    Value number = x[0];
    auto like = [&](Type element) {
      auto shaped = dyn_cast<ShapedType>(number.getType());
      return shaped ? shaped.clone(element) : element;
    };
    if (source != small)
      number = emitNamed(p, source == wide ? "arith.truncf" : "arith.bitcast",
                         number, like(small));
    if (!format.isPowerOfTwo() && p.draw.chance(40))
      number = emitNamed(p,
                         p.draw.pick({"arith.addf", "arith.mulf", "arith.subf",
                                      "arith.maximumf"}),
                         {number, p.draw.chance(50)
                                      ? number
                                      : emitNamed(p, "arith.negf", number)});
    return emitNamed(p, "arith.extf", number, like(wide));
  };
  p.offer(p.draw.chance(50) ? mapped(p, input, wide, widened)
                            : p.withSizes(widened(input), p.sizes(input)));
}

void rules::complexArithmetic(Program &p) {
  p.builder.getContext()->loadDialect<complex::ComplexDialect>();
  Type part =
      p.draw.chance(75) ? p.builder.getF32Type() : p.builder.getF64Type();
  auto type = ComplexType::get(part);
  Dims dims = drawDims(p, 1, 2);
  auto moderate = [](ElementType element, Flavour flavour, int64_t position,
                     Random &random) {
    return anyData(element, flavour == Flavour::Wild ? flavour : Flavour::Small,
                   position, random);
  };
  Value real = freshTensor(p, dims, part, moderate),
        imaginary = freshTensor(p, dims, part, moderate);
  p.offer(mapped(p, {real, imaginary}, part, [&](ValueRange x) {
    SmallVector<Value> numbers = {p.emit<complex::CreateOp>(type, x[0], x[1])};
    auto other = [&]() -> Value {
      if (p.draw.chance(60))
        return p.draw.pick(numbers);
      auto number = [&] {
        return p.builder.getFloatAttr(part,
                                      p.draw.pick({0.0, 1.0, -1.0, 2.0, 0.5}));
      };
      return p.emit<complex::ConstantOp>(
          type, p.builder.getArrayAttr({number(), number()}));
    };
    for (int64_t count = p.draw.range(1, 4); count > 0; --count) {
      SmallVector<Value> operands = {numbers.back()};
      StringRef name =
          p.draw.pick({"neg", "conj", "exp", "log", "sqrt", "rsqrt", "sin",
                       "cos", "tanh", "tan", "sign", "expm1", "log1p"});
      if (p.draw.chance(55)) {
        name = p.draw.pick({"add", "sub", "mul", "div", "mul", "pow"});
        operands.insert(operands.begin() + p.draw.below(2), other());
      }
      numbers.push_back(emitNamed(p, ("complex." + name).str(), operands));
    }
    return emitNamed(p,
                     p.draw.pick({"complex.re", "complex.im", "complex.abs",
                                  "complex.angle"}),
                     numbers.back(), part);
  }));
}

void rules::resourceConstant(Program &p) {
  Shape sizes = sizesOf(drawDims(p, 1, 3));
  ElementType element = p.draw.pick(
      {ElementType::f32(), ElementType::integer(32), ElementType::f16(),
       ElementType::integer(8), ElementType::integer(1)});
  Tensor value =
      makeTensor(element, sizes, anyData, Flavour::Small, p.draw.seed());
  std::vector<char> bytes(value.elements.size() * element.byteSize());
  if (bytes.empty())
    return;
  value.elements.writeTo(bytes.data(), element);
  // The context keeps every blob. Name it by its contents, so that the name
  // does not depend on earlier cases.
  std::string name =
      "blob_" +
      llvm::utohexstr(llvm::xxh3_64bits(StringRef(bytes.data(), bytes.size())));
  auto &manager =
      DenseResourceElementsHandle::getManagerInterface(p.builder.getContext());
  auto *entry = manager.getBlobManager().lookup(name);
  DenseResourceElementsHandle handle =
      entry
          ? DenseResourceElementsHandle(
                entry, llvm::cast<BuiltinDialect>(manager.getDialect()))
          : manager.insert(
                name, HeapAsmResourceBlob::allocateAndCopyWithAlign(bytes, 8));
  auto type = RankedTensorType::get(sizes, p.typeOf(element));
  p.offer(p.emitTensor<arith::ConstantOp>(
      sizes,
      llvm::cast<TypedAttr>(DenseResourceElementsAttr::get(type, handle))));
}

} // namespace misfold
