//===- Workload.cpp - Inputs, expected results and cost of a benchmark ----===//

#include "oracles/perf/Workload.h"

#include "ir/case/Constants.h"
#include "ir/values/Compare.h"
#include "oracles/evaluator/RowSample.h"
#include "oracles/evaluator/StepLimit.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

#include <random>

namespace misfold {

using namespace mlir;

/// A kernel that needs more evaluator steps than this is checked on a sample of
/// its rows only.
static constexpr int64_t maxStepsForFullCheck = 2'000'000;
/// An argument, such as an embedding table, may be larger than the tensors that
/// the evaluator itself creates.
static constexpr int64_t maxArgumentElements = 4 * maxDenseElements;
/// The operations of softmax for each element: max, subtract, exp, add, divide.
static constexpr int64_t softmaxFlops = 5;

//===-- Inputs ------------------------------------------------------------===//

static Expected<Shape> sizesOf(func::FuncOp function, unsigned number) {
  auto type = dyn_cast<RankedTensorType>(function.getArgumentTypes()[number]);
  Attribute attribute = function.getArgAttr(number, "misfold.sizes");
  if (!type)
    return Shape();
  if (!attribute && type.hasStaticShape())
    return type.getShape().vec();
  auto given = dyn_cast_if_present<DenseI64ArrayAttr>(attribute);
  if (!given ||
      llvm::any_of(given.asArrayRef(), [](int64_t n) { return n < 0; }) ||
      failed(verifyCompatibleShape(given.asArrayRef(), type.getShape())))
    return makeError(formatv("it needs {{misfold.sizes = array<i64: ...>} with "
                             "all the sizes of its {0}",
                             type));
  return given.asArrayRef().vec();
}

static Expected<std::optional<int64_t>> boundOf(func::FuncOp function,
                                                unsigned number) {
  Attribute attribute = function.getArgAttr(number, "misfold.below");
  if (!attribute)
    return std::nullopt;
  auto bound = dyn_cast<IntegerAttr>(attribute);
  int64_t below = bound ? bound.getValue().trySExtValue().value_or(0) : 0;
  if (below < 1)
    return makeError("misfold.below must be a positive integer");
  return below;
}

static Error checkArgument(func::FuncOp function, unsigned number) {
  Type type = function.getArgumentTypes()[number];
  if (!elementTypeOf(type) ||
      (isa<ShapedType>(type) && !isa<RankedTensorType>(type)))
    return makeError(formatv(
        "{0} is not a scalar or a ranked tensor of a supported element type",
        type));
  for (NamedAttribute attribute :
       function_interface_impl::getArgAttrs(function, number))
    if (StringRef name = attribute.getName();
        name.consume_front("misfold.") && name != "sizes" && name != "below")
      return makeError("misfold." + name +
                       " is neither misfold.sizes nor misfold.below");
  Expected<Shape> sizes = sizesOf(function, number);
  if (!sizes)
    return sizes.takeError();
  if (numElements(*sizes) > maxArgumentElements)
    return makeError(
        formatv("it has over {0:N} elements", maxArgumentElements));
  return boundOf(function, number).takeError();
}

Error checkBenchmarkArguments(func::FuncOp function) {
  for (unsigned number : llvm::seq(function.getNumArguments()))
    if (Error error = checkArgument(function, number))
      return makeError("argument " + Twine(number) + ": " +
                       llvm::toString(std::move(error)));
  return Error::success();
}

Tensors benchmarkInputs(func::FuncOp function) {
  Tensors inputs;
  // By default, keep integers below the smallest dimension larger than 1, so
  // that they are in bounds if the kernel uses them as indices.
  int64_t leastSize = INT32_MAX;
  for (auto [number, type] : llvm::enumerate(function.getArgumentTypes())) {
    inputs.push_back(
        {*elementTypeOf(type), llvm::cantFail(sizesOf(function, number))});
    for (int64_t size : inputs.back().shape)
      if (size > 1)
        leastSize = std::min(leastSize, size);
  }
  for (auto [number, input] : llvm::enumerate(inputs)) {
    ElementType type = input.type;
    int64_t below =
        llvm::cantFail(boundOf(function, number))
            .value_or(type.width == 1 ? 2
                                      : std::min(leastSize, type.maxSigned()));
    std::mt19937_64 random(number);
    input.elements.edit().resize(numElements(input.shape));
    for (Element &element : input.elements.edit())
      element = type.isFloat()
                    ? Element::real(double(int64_t(random() % 17) - 8) / 8)
                    : Element::integer(type, random() % below);
  }
  return inputs;
}

//===-- Work --------------------------------------------------------------===//

static bool isFlop(Operation &op) {
  return isa_and_present<arith::ArithDialect, math::MathDialect>(
             op.getDialect()) &&
         !isa<CastOpInterface, arith::ConstantOp, arith::SelectOp>(op) &&
         isa<FloatType>(getElementTypeOrSelf(op.getResult(0)));
}

static Shape sizesIn(const Machine &machine, Value value) {
  const auto *array = std::get_if<1>(&machine.get(value));
  return array ? (*array)->sizes : Shape();
}

static int64_t countIterations(const Machine &machine, linalg::LinalgOp op) {
  Shape loops(op.getNumLoops(), 1);
  for (OpOperand &operand : op->getOpOperands())
    for (auto [expr, size] :
         llvm::zip(op.getMatchingIndexingMap(&operand).getResults(),
                   sizesIn(machine, operand.get())))
      if (auto loop = dyn_cast<AffineDimExpr>(expr))
        loops[loop.getPosition()] = size;
  return numElements(loops);
}

void Workload::evaluate(const Case &kernel, const Profile &profile,
                        const RowSample *sample) {
  flops = bytes = 0;
  llvm::DenseMap<Value, int64_t> reads;
  auto count = [&](Operation &op, int64_t times) {
    flops += isFlop(op) ? times : 0;
    if (auto extract = dyn_cast<tensor::ExtractOp>(op))
      reads[extract.getTensor()] += times;
  };
  // Count the body of a linalg op once, multiplied by its iteration count. When
  // rows are sampled, the evaluator does not run every iteration.
  auto observe = [&](const Machine &machine, Operation *op) {
    if (isa<linalg::LinalgOp>(op->getParentOp()))
      return;
    if (auto structured = dyn_cast<linalg::LinalgOp>(op))
      for (Operation &inner : *structured.getBlock())
        count(inner, countIterations(machine, structured));
    else if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op))
      flops += softmaxFlops * numElements(sizesIn(machine, softmax.getInput()));
    else if (op->getNumOperands() > 0)
      count(*op, isa<tensor::ExtractOp>(op)
                     ? 1
                     : numElements(sizesIn(machine, op->getOperand(0))));
  };
  const Tensors &inputs = kernel.inputSets.front();
  expected = evaluateRows(*kernel.module, kernel.entry, inputs, profile, sample,
                          observe);

  for (auto [argument, input] :
       llvm::zip_equal(kernel.function().getArguments(), inputs)) {
    int64_t size = std::ssize(input.elements);
    // An argument that is only indexed counts just the elements that are read.
    if (llvm::all_of(argument.getUsers(),
                     llvm::IsaPred<tensor::ExtractOp, tensor::DimOp>))
      size = std::min(size, reads.lookup(argument));
    bytes += size * input.type.byteSize();
  }
  // Timed runs read back only the returned values, so do not compare globals.
  std::erase_if(expected.outputs, [](const Tensor &output) {
    return output.name.starts_with(globalPrefix);
  });
  for (const Tensor &output : expected.outputs)
    bytes += std::ssize(output.elements) * output.type.byteSize();
}

Workload::Workload(const Case &kernel, const Profile &profile) {
  {
    StepLimit limit(maxStepsForFullCheck);
    evaluate(kernel, profile, nullptr);
  }
  if (expected.failure && expected.failure->cause == Cause::StepLimit) {
    RowSample sample(cast<func::FuncOp>(*kernel.function()));
    evaluate(kernel, profile, &sample);
  }
  if (!expected.failure &&
      !measureCheckStrength(expected.outputs).isEnoughWithoutNaNs())
    expected.failure = {
        Verdict::Inconclusive,
        expected.outputs.empty()
            ? "the kernel has no result to check"
            : "most results are empty, NaN, or have error bounds too wide to "
              "check, as happens with long sums of 16-bit floats"};
}

Judgement Workload::judge(const Outcome &outcome) const {
  if (const auto &failure =
          expected.failure ? expected.failure : outcome.failure)
    return Judgement::of(*failure);
  std::optional<Mismatch> mismatch =
      findMismatch(expected.outputs, outcome.outputs);
  if (!mismatch)
    return {};
  return {.verdict = Verdict::WrongResult,
          .reason = mismatch->description,
          .elements = mismatch->elements};
}

} // namespace misfold
