//===- VectorSizes.cpp - Keeps inputs within a schedule's vector sizes ----===//

#include "campaign/check/VectorSizes.h"

#include "compiler/isolation/Worker.h"
#include "ir/case/Scalable.h"
#include "oracles/evaluator/Machine.h"

#include "mlir/Dialect/Linalg/TransformOps/LinalgTransformOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace misfold {

namespace {
/// A case's program as it is when its schedule comes to vectorize it. Each op
/// that would be vectorized carries an attribute that names the request.
class VectorizedOps {
public:
  /// Nothing if the schedule gives no `vector_sizes`, or fails.
  static std::optional<VectorizedOps> of(const Setup &setup,
                                         const Case &testCase);

  /// Whether every op fits its vector sizes on `inputs`, at each vscale.
  bool fit(const Tensors &inputs) const;

private:
  /// What one `transform.structured.vectorize` asks for.
  struct Request {
    /// The attribute that marks its ops.
    std::string mark;
    /// A size is kDynamic if it comes from a handle or a parameter.
    Shape sizes;
    SmallVector<bool> isScalable;
    /// Dynamic loops must be exactly as long as the vector sizes.
    bool isExact;

    std::string markOfSize(size_t d) const {
      return mark + "." + std::to_string(d);
    }
  };

  void replaceWithMarks(transform::VectorizeOp op);
  std::optional<int64_t> vectorSize(const Request &request, Operation *op,
                                    size_t d) const;

  std::vector<Request> requests;
  OwningOpRef<ModuleOp> module;
  std::string entry;
};
} // namespace

void VectorizedOps::replaceWithMarks(transform::VectorizeOp op) {
  const Request &request = requests.emplace_back(
      "misfold.vectorized." + std::to_string(requests.size()),
      op.getStaticVectorSizes(), llvm::to_vector(op.getScalableSizes()),
      op.getAssumeDynamicDimsMatchVecSizes().value_or(false));
  ImplicitLocOpBuilder b(op.getLoc(), op);
  transform::AnnotateOp::create(b, op.getTarget(), request.mark, Value());
  auto dynamic = op.getVectorSizes().begin();
  for (auto [d, size] : llvm::enumerate(request.sizes)) {
    if (ShapedType::isStatic(size))
      continue;
    // A parameter is stored on the vectorized op. A handle's op gets a mark.
    Value given = *dynamic++;
    bool isParameter =
        isa<transform::TransformParamTypeInterface>(given.getType());
    transform::AnnotateOp::create(b, isParameter ? op.getTarget() : given,
                                  request.markOfSize(d),
                                  isParameter ? given : Value());
  }
  op.erase();
}

std::optional<VectorizedOps> VectorizedOps::of(const Setup &setup,
                                               const Case &testCase) {
  SmallVector<transform::VectorizeOp> ops;
  Case probe = testCase.clone();
  probe.module->walk([&](transform::VectorizeOp op) {
    if (!op.getStaticVectorSizes().empty())
      ops.push_back(op);
  });
  auto interpreter = std::ranges::find(
      probe.recipe, StringRef("transform-interpreter"), &Step::name);
  if (ops.empty() || interpreter == probe.recipe.end())
    return std::nullopt;
  // The probe does not vectorize, so drop the later steps, which would fail to
  // match.
  probe.recipe.erase(interpreter + 1, probe.recipe.end());
  if (Operation *end = &ops.back()->getBlock()->back();
      end != ops.back() && end->getNumOperands() == 0)
    while (end->getPrevNode() != ops.back())
      end->getPrevNode()->erase();
  VectorizedOps result;
  for (transform::VectorizeOp op : ops)
    result.replaceWithMarks(op);

  Reply reply =
      runIsolated(10 * setup.allowances.timeLimit, [&]() -> json::Value {
        Compilation compilation(setup, probe);
        while (compilation.next())
          if (compilation.advance())
            return nullptr;
        std::string text;
        llvm::raw_string_ostream os(text);
        compilation.module()->print(os, OpPrintingFlags().printGenericOpForm());
        return text;
      });
  const auto *answer = std::get_if<json::Value>(&reply);
  if (!answer || !answer->getAsString())
    return std::nullopt;
  result.module = parseSourceString<ModuleOp>(
      *answer->getAsString(), testCase.module.get().getContext());
  result.entry = testCase.entry;
  return result.module ? std::optional(std::move(result)) : std::nullopt;
}

std::optional<int64_t> VectorizedOps::vectorSize(const Request &request,
                                                 Operation *op,
                                                 size_t d) const {
  std::optional<int64_t> size = request.sizes[d];
  if (ShapedType::isDynamic(*size)) {
    auto parameter = op->getAttrOfType<IntegerAttr>(request.markOfSize(d));
    size = parameter ? getConstantIntValue(parameter) : std::nullopt;
    module.get().walk([&](Operation *other) {
      if (other->getAttrOfType<UnitAttr>(request.markOfSize(d)) &&
          other->getNumResults() == 1)
        size = getConstantIntValue(other->getResult(0));
    });
  }
  bool isScalable = d < request.isScalable.size() && request.isScalable[d];
  return size && isScalable ? *size * Vscale::current() : size;
}

/// The sizes that the vector sizes of `op` stand for, just before `m` runs it.
static Shape iterationSizes(const Machine &m, Operation *op) {
  auto sizesOf = [&](Value value) {
    const auto *array = std::get_if<1>(&m.get(value));
    return array ? (*array)->sizes : Shape();
  };
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    return sizesOf(pack.getDest());
  if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    Shape loops(structured.getNumLoops());
    for (OpOperand &operand : op->getOpOperands())
      for (auto [expr, size] :
           llvm::zip(structured.getMatchingIndexingMap(&operand).getResults(),
                     sizesOf(operand.get())))
        if (auto loop = dyn_cast<AffineDimExpr>(expr))
          loops[loop.getPosition()] = size;
    return loops;
  }
  Shape sizes = op->getNumOperands() ? sizesOf(op->getOperand(0)) : Shape();
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    for (const auto &side : {pad.getMixedLowPad(), pad.getMixedHighPad()})
      for (auto [size, amount] : llvm::zip(sizes, side))
        size += isa<Value>(amount)
                    ? std::get<Element>(m.get(cast<Value>(amount))).asUnsigned()
                    : *getConstantIntValue(amount);
  return sizes;
}

bool VectorizedOps::fit(const Tensors &inputs) const {
  bool fits = true;
  auto observe = [&](const Machine &m, Operation *op) {
    for (const Request &request : requests) {
      if (!op->hasAttr(request.mark))
        continue;
      auto structured = dyn_cast<linalg::LinalgOp>(op);
      Shape sizes = iterationSizes(m, op);
      for (size_t d = 0; d < std::min(sizes.size(), request.sizes.size()); ++d)
        if (std::optional<int64_t> limit = vectorSize(request, op, d))
          fits &=
              request.isExact && structured &&
                      ShapedType::isDynamic(structured.getStaticLoopRanges()[d])
                  ? sizes[d] == *limit
                  : sizes[d] <= *limit;
    }
  };
  bool isScalable = llvm::any_of(requests, [](const Request &request) {
    return llvm::is_contained(request.isScalable, true);
  });
  for (int64_t scale :
       ArrayRef(Vscale::all).take_front(isScalable ? SIZE_MAX : 1)) {
    Vscale chosen(scale);
    evaluateObserved(*module, entry, inputs, observe);
  }
  return fits;
}

void keepToVectorSizes(const Setup &setup, FunctionUnderTest &tested) {
  const Case &testCase = tested.testCase;
  if (!testCase.module || tested.obstacle || tested.isOwnTest)
    return;
  std::optional<VectorizedOps> ops = VectorizedOps::of(setup, testCase);
  auto fits = [&](const Tensors &inputs) { return ops->fit(inputs); };
  auto isDynamic = [](Type type) {
    return isa<ShapedType>(type) && !cast<ShapedType>(type).hasStaticShape();
  };
  if (!ops ||
      (llvm::none_of(testCase.function().getArgumentTypes(), isDynamic) &&
       llvm::all_of(testCase.inputSets, fits)))
    return;
  tested.findInputs(fits);
  // Inputs that the user has given are not filtered.
  if (!tested.obstacle && !fits(testCase.inputSets.front())) {
    tested.testCase.inputSets.clear();
    tested.obstacle = {Verdict::Undefined};
  }
  if (tested.obstacle && tested.obstacle->verdict == Verdict::Undefined)
    tested.obstacle->reason =
        "no inputs were found on which the function is defined and its ops fit "
        "the vector_sizes of transform.structured.vectorize";
}

} // namespace misfold
