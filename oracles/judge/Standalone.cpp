//===- Standalone.cpp - A case as a program that needs nothing else -------===//

#include "oracles/judge/Standalone.h"

#include "core/Constants.h"
#include "core/Layout.h"
#include "oracles/evaluator/Evaluator.h"

#include "core/Dialects.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

static bool isPlainResult(Type type) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return memref.getLayout().isIdentity() && !memref.getMemorySpace();
  return isa<RankedTensorType>(type) || !isa<ShapedType>(type);
}

bool isCallable(const Case &testCase) {
  FunctionOpInterface entry = testCase.function();
  return llvm::all_of(entry.getResultTypes(), isPlainResult) &&
         llvm::all_of(entry.getArgumentTypes(),
                      [](Type type) {
                        return isPlainResult(type) && !isa<MemRefType>(type);
                      }) &&
         llvm::none_of(testCase.module.get().getOps<FunctionOpInterface>(),
                       [](auto function) { return function.isExternal(); });
}

namespace {
class MainBuilder {
public:
  MainBuilder(ModuleOp module, const Tensors &outputs)
      : b(module.getLoc(), module.getContext()), symbols(module),
        outputs(outputs) {}

  void defineOutside(func::FuncOp function);
  void buildMain(func::FuncOp entry, const Tensors &inputs);

private:
  template <typename Op, typename... Args>
  Op make(Args &&...args) {
    return Op::create(b, std::forward<Args>(args)...);
  }
  Value index(int64_t value) { return make<arith::ConstantIndexOp>(value); }
  Value global(StringRef name, Type element, const Tensor &value, bool isLog);
  Value input(Type type, const Tensor &value);
  Value ranked(Value value, size_t rank);
  SmallVector<Value> sizesOf(Value value);
  Value plain(Value value, size_t rank);
  void record(StringRef name, Value value, ArrayRef<const Tensor *> passed);

  ImplicitLocOpBuilder b;
  SymbolTable symbols;
  const Tensors &outputs;
  /// The globals that `@main` is to return.
  SmallVector<memref::GlobalOp> logs;
};
} // namespace

Value MainBuilder::global(StringRef name, Type element, const Tensor &value,
                          bool isLog) {
  OpBuilder detached(b.getContext());
  auto op = memref::GlobalOp::create(
      detached, b.getLoc(), name, b.getStringAttr("private"),
      MemRefType::get(value.shape, element),
      toAttribute(b.getContext(), value).bitcast(element), /*constant=*/!isLog,
      /*alignment=*/nullptr);
  symbols.insert(op, symbols.getOp()->getRegion(0).front().begin());
  if (isLog)
    logs.push_back(op);
  return make<memref::GetGlobalOp>(op.getType(), op.getName());
}

Value MainBuilder::input(Type type, const Tensor &value) {
  auto base = dyn_cast<BaseMemRefType>(type);
  if (!base)
    return buildConstant(b, type, value);

  Type element = base.getElementType();
  auto shaped = [&](ArrayRef<int64_t> shape, MemRefLayoutAttrInterface layout) {
    return MemRefType::get(shape, element, layout, base.getMemorySpace());
  };
  Value buffer;
  if (auto memref = dyn_cast<MemRefType>(type);
      memref && !memref.getLayout().isIdentity()) {
    auto [strides, offset, extent] = *layoutFor(memref, value);
    buffer = make<memref::ReinterpretCastOp>(
        shaped(value.shape,
               StridedLayoutAttr::get(b.getContext(), offset, strides)),
        make<memref::AllocOp>(shaped({extent}, {})), offset,
        ArrayRef(value.shape), ArrayRef(strides));
  } else {
    buffer = make<memref::AllocOp>(shaped(value.shape, {}));
  }
  make<memref::CopyOp>(global("input", element, value, /*isLog=*/false),
                       buffer);
  return buffer.getType() == type ? buffer : make<memref::CastOp>(type, buffer);
}

Value MainBuilder::ranked(Value value, size_t rank) {
  Shape open(rank, ShapedType::kDynamic);
  if (auto tensor = dyn_cast<UnrankedTensorType>(value.getType()))
    return make<tensor::CastOp>(tensor.clone(open), value);
  if (auto memref = dyn_cast<UnrankedMemRefType>(value.getType()))
    return make<memref::CastOp>(
        MemRefType::get(
            open, memref.getElementType(),
            StridedLayoutAttr::get(b.getContext(), ShapedType::kDynamic, open),
            memref.getMemorySpace()),
        value);
  return value;
}

SmallVector<Value> MainBuilder::sizesOf(Value value) {
  SmallVector<Value> sizes;
  auto type = dyn_cast<ShapedType>(value.getType());
  for (int64_t d = 0; type && d < type.getRank(); ++d)
    sizes.push_back(!type.isDynamicDim(d) ? index(type.getDimSize(d))
                    : isa<TensorType>(type)
                        ? Value(make<tensor::DimOp>(value, d))
                        : make<memref::DimOp>(value, d));
  return sizes;
}

/// `value` with a type for which isPlainResult() holds.
Value MainBuilder::plain(Value value, size_t rank) {
  value = ranked(value, rank);
  if (isPlainResult(value.getType()))
    return value;
  auto type = cast<ShapedType>(value.getType());
  if (isa<VectorType>(type)) {
    // One by one, since a vector of i1 is stored as bits.
    SmallVector<Value> elements;
    forEachIndex(type.getShape(), [&](const Shape &point) {
      elements.push_back(make<vector::ExtractOp>(value, ArrayRef(point)));
    });
    return make<tensor::FromElementsOp>(
        RankedTensorType::get(type.getShape(), type.getElementType()),
        elements);
  }
  SmallVector<Value> dynamic;
  for (int64_t d = 0; d < type.getRank(); ++d)
    if (type.isDynamicDim(d))
      dynamic.push_back(make<memref::DimOp>(value, d));
  Value copy = make<memref::AllocOp>(
      MemRefType::get(type.getShape(), type.getElementType()), dynamic);
  make<memref::CopyOp>(value, copy);
  return copy;
}

/// Appends the elements of `value` to a log that has room for all that are to
/// be `passed`, and counts them.
void MainBuilder::record(StringRef name, Value value,
                         ArrayRef<const Tensor *> passed) {
  Type element = getElementTypeOrSelf(value);
  ElementType type = *elementTypeOf(element);
  int64_t room = 0;
  for (const Tensor *tensor : passed)
    room += std::ssize(tensor->elements);
  room = std::max<int64_t>(room, 1);
  Value log =
      global(name.str() + "_log", element,
             {type, {room}, std::vector(room, Element::number(type, 0))}, true);
  Value count = global(name.str() + "_count", b.getIndexType(),
                       {ElementType::index(), {}, {Element::index(0)}}, true);

  if (!isa<MemRefType>(value.getType()))
    value = plain(value, passed.empty() ? 0 : passed.front()->shape.size());
  SmallVector<Value> sizes = sizesOf(value);
  SmallVector<Value> zeros(sizes.size(), index(0)),
      ones(sizes.size(), index(1));
  scf::buildLoopNest(b, b.getLoc(), zeros, sizes, ones,
                     [&](OpBuilder &, Location, ValueRange point) {
                       Value x = value;
                       if (isa<TensorType>(value.getType()))
                         x = make<tensor::ExtractOp>(value, point);
                       else if (isa<MemRefType>(value.getType()))
                         x = make<memref::LoadOp>(value, point);
                       Value next = make<memref::LoadOp>(count, ValueRange());
                       Value slot = make<arith::RemUIOp>(next, index(room));
                       make<memref::StoreOp>(x, log, slot);
                       make<memref::StoreOp>(
                           make<arith::AddIOp>(next, index(1)), count);
                     });
}

void MainBuilder::defineOutside(func::FuncOp function) {
  StringRef name = function.getName();
  b.setInsertionPointToEnd(function.addEntryBlock());
  for (BlockArgument argument : function.getArguments()) {
    std::string start = formatv("argument {0} of ", argument.getArgNumber());
    SmallVector<const Tensor *> passed;
    for (const Tensor &output : outputs)
      if (output.name.starts_with(start) &&
          output.name.ends_with(" to @" + name.str()))
        passed.push_back(&output);
    record(name, argument, passed);
  }
  if (function.getNumArguments() == 0)
    record(name, index(0), {});

  SmallVector<Value> results;
  for (auto [i, type] : llvm::enumerate(function.getResultTypes()))
    results.push_back(input(type, outsideResult(name, i, type)));
  make<func::ReturnOp>(results);
  // A lowering may call the library function of that name.
  moveAside(cast<ModuleOp>(symbols.getOp()), name);
}

void MainBuilder::buildMain(func::FuncOp entry, const Tensors &inputs) {
  b.setInsertionPointToEnd(cast<ModuleOp>(symbols.getOp()).getBody());
  auto main = make<func::FuncOp>("main", b.getFunctionType({}, {}));
  b.setInsertionPointToEnd(main.addEntryBlock());
  SmallVector<Value> arguments, results;
  for (auto [type, value] : llvm::zip_equal(entry.getArgumentTypes(), inputs))
    arguments.push_back(input(type, value));
  for (OpResult result : make<func::CallOp>(entry, arguments).getResults())
    results.push_back(
        plain(result, outputs[result.getResultNumber()].shape.size()));

  const Tensor *left = outputs.data() + results.size();
  for (Value argument : arguments) {
    if (!isa<BaseMemRefType>(argument.getType()))
      continue;
    // Nothing is known of one that has been freed.
    if (llvm::any_of(left->elements, std::mem_fn(&Element::isKnown)))
      results.push_back(plain(argument, left->shape.size()));
    ++left;
  }
  for (memref::GlobalOp log : logs)
    results.push_back(make<memref::GetGlobalOp>(log.getType(), log.getName()));
  make<func::ReturnOp>(results);
  main.setType(b.getFunctionType({}, ValueRange(results).getTypes()));
}

/// Whether a function with no body can be given one.
static bool canDefine(func::FuncOp function) {
  auto isKnown = [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return elementTypeOf(type) &&
           (!shaped || !shaped.hasStaticShape() ||
            numElements(shaped.getShape()) <= maxElements);
  };
  return llvm::all_of(function.getArgumentTypes(), isKnown) &&
         llvm::all_of(function.getResultTypes(), [&](Type type) {
           auto memref = dyn_cast<MemRefType>(type);
           return isKnown(type) && (!memref || memref.isStrided());
         });
}

std::optional<Case> standalone(const Case &testCase, unsigned inputSet) {
  if (inputSet >= testCase.inputSets.size())
    return std::nullopt;
  if (isCallable(testCase))
    return testCase.withMain(inputSet);
  const Tensors &inputs = testCase.inputSets[inputSet];
  Outcome outcome = evaluateConcrete(*testCase.module, testCase.entry, inputs);
  if (outcome.failure)
    return std::nullopt;

  Case copy = testCase.clone();
  copy.module->getContext()->loadDialect<vector::VectorDialect>();
  auto entry = cast<func::FuncOp>(*copy.function());
  moveAside(*copy.module, "main");
  MainBuilder builder(*copy.module, outcome.outputs);
  for (auto function : llvm::to_vector(copy.module->getOps<func::FuncOp>())) {
    if (function.isExternal() && !canDefine(function))
      return std::nullopt;
    if (function.isExternal())
      builder.defineOutside(function);
  }
  builder.buildMain(entry, inputs);
  copy.entry = "main";
  copy.inputSets = {Tensors()};
  return copy;
}

Case testable(const Target &target, const Case &testCase, unsigned inputSet) {
  if (!target.foreign() && !isKernel(testCase.function()))
    return standalone(testCase, inputSet).value_or(testCase.clone());
  Case copy = testCase.clone();
  if (inputSet < testCase.inputSets.size())
    copy.inputSets = {testCase.inputSets[inputSet]};
  return copy;
}

} // namespace misfold
