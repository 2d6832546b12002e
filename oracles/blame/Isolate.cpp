//===- Isolate.cpp - Finding the op that the code generator gets wrong ----===//

#include "oracles/blame/Isolate.h"
#include "ir/case/Codegen.h"
#include "ir/case/Constants.h"
#include "oracles/evaluator/Machine.h"
#include "oracles/judge/Standalone.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;

namespace misfold {

//===-- Arith and math ops ------------------------------------------------===//

static constexpr size_t maxSamples = 1024;

static SmallVector<Type> elementTypes(TypeRange types) {
  return llvm::map_to_vector(
      types, [](Type type) { return getElementTypeOrSelf(type); });
}

static bool isAlike(Operation *a, Operation *b) {
  return a == b || (a->getName() == b->getName() &&
                    a->getAttrDictionary() == b->getAttrDictionary() &&
                    elementTypes(a->getOperandTypes()) ==
                        elementTypes(b->getOperandTypes()) &&
                    elementTypes(a->getResultTypes()) ==
                        elementTypes(b->getResultTypes()));
}

std::vector<OpSamples> sampleOps(const Case &program) {
  std::vector<OpSamples> kinds;
  auto note = [&](Operation *op, ArrayRef<Element> operands) {
    // The evaluator also runs temporary ops, such as a copy of the program with
    // a fixed vscale. A pointer to one would dangle.
    if (!llvm::all_of(operands, std::mem_fn(&Element::isExact)) ||
        !program.module.get()->isAncestor(op))
      return;
    auto kind = llvm::find_if(
        kinds, [&](const OpSamples &other) { return isAlike(other.op, op); });
    auto &samples =
        (kind == kinds.end() ? kinds.emplace_back(op) : *kind).samples;
    if (samples.size() < maxSamples && !llvm::is_contained(samples, operands))
      samples.emplace_back(operands);
  };
  for (const Tensors &inputs : program.inputSets)
    evaluateConcrete(*program.module, program.entry, inputs, note);
  return kinds;
}

/// Builds a copy of `op` that works on each element of the one-dimensional
/// `operands`, and returns its results.
static ValueRange buildOnTensors(OpBuilder &builder, Operation *op,
                                 ValueRange operands, TypeRange resultTypes) {
  Location loc = builder.getUnknownLoc();
  auto buildCopy = [&](OpBuilder &at, ValueRange inputs, TypeRange types) {
    return at
        .create(loc, op->getName().getIdentifier(), inputs, types,
                op->getAttrDictionary().getValue())
        ->getResults();
  };
  if (op->hasTrait<OpTrait::Tensorizable>())
    return buildCopy(builder, operands, resultTypes);

  builder.getContext()->loadDialect<linalg::LinalgDialect>();
  SmallVector<Value> outputs;
  for (Type type : resultTypes)
    outputs.push_back(
        tensor::EmptyOp::create(builder, loc, type, ValueRange()));
  SmallVector<AffineMap> maps(operands.size() + outputs.size(),
                              builder.getDimIdentityMap());
  auto buildBody = [&](OpBuilder &body, Location, ValueRange scalars) {
    linalg::YieldOp::create(body, loc,
                            buildCopy(body, scalars.take_front(operands.size()),
                                      elementTypes(resultTypes)));
  };
  return linalg::GenericOp::create(builder, loc, resultTypes, operands, outputs,
                                   maps, utils::IteratorType::parallel,
                                   buildBody)
      .getResults();
}

Case OpSamples::alone(const Case &program) const {
  OpBuilder builder(op->getContext());
  Location loc = builder.getUnknownLoc();
  Case result{ModuleOp::create(loc),
              "kernel",
              {Tensors()},
              program.recipe,
              program.tuning};
  int64_t count = std::ssize(samples);
  for (auto [i, type] : llvm::enumerate(op->getOperandTypes())) {
    Tensor column{*elementTypeOf(type), {count}};
    for (ArrayRef<Element> sample : samples)
      column.elements.push_back(sample[i]);
    result.inputSets.front().push_back(std::move(column));
  }

  auto tensorsOf = [&](TypeRange types) {
    return llvm::map_to_vector(elementTypes(types), [&](Type element) -> Type {
      return RankedTensorType::get({count}, element);
    });
  };
  builder.setInsertionPointToEnd(result.module->getBody());
  auto function = func::FuncOp::create(
      builder, loc, result.entry,
      builder.getFunctionType(tensorsOf(op->getOperandTypes()),
                              tensorsOf(op->getResultTypes())));
  builder.setInsertionPointToEnd(function.addEntryBlock());
  func::ReturnOp::create(builder, loc,
                         buildOnTensors(builder, op, function.getArguments(),
                                        function.getResultTypes()));
  return result;
}

/// Merges the alone() cases of all of `kinds` into one function.
static Case allAlone(ArrayRef<OpSamples> kinds, const Case &program) {
  Case all = kinds.front().alone(program);
  all.recipe.clear();
  Block &body = all.function().front();
  Operation *exit = body.getTerminator();
  for (const OpSamples &kind : kinds.drop_front()) {
    Case next = kind.alone(program);
    IRMapping mapping;
    for (Value argument : next.function().getArguments())
      mapping.map(argument,
                  body.addArgument(argument.getType(), argument.getLoc()));
    OpBuilder builder(exit);
    Operation *last = nullptr;
    for (Operation &op : next.function().front().without_terminator())
      last = builder.clone(op, mapping);
    exit->insertOperands(exit->getNumOperands(), last->getResults());
    llvm::append_range(all.inputSets.front(), next.inputSets.front());
  }
  all.function().setType(Builder(exit).getFunctionType(
      body.getArgumentTypes(), exit->getOperandTypes()));
  return all;
}

std::string isolateScalarOp(const Setup &setup, const Case &program,
                            function_ref<bool(const Case &)> isSameBug) {
  std::vector<OpSamples> kinds = sampleOps(program);
  // On a slow target, first rule out all the ops in one compilation.
  if (setup.target.isSlow() && kinds.size() > 1 &&
      judge(setup, allAlone(kinds, program)).verdict == Verdict::Pass)
    return "";
  for (const OpSamples &kind : kinds) {
    Case alone = kind.alone(program);
    alone.recipe.clear();
    if (judge(setup, alone).verdict == Verdict::WrongResult &&
        (!isSameBug || isSameBug(alone)))
      return formatv("{0} : {1}", kind.op->getName(),
                     getElementTypeOrSelf(kind.op->getResult(0)));
  }
  return "";
}

//===-- Vector ops --------------------------------------------------------===//

/// Limits on the samples of one op and of all ops. They are low because each
/// sample is compiled separately.
static constexpr size_t maxRunsOfOp = 3, maxRuns = 32;

/// The name of `op` in a signature; empty if the op is not worth isolating,
/// such as a shuffle. All loads and stores share a name, because they are
/// lowered alike and one bug would otherwise get a dozen signatures.
static std::string nameOfVectorOp(Operation *op) {
  using namespace vector;
  if (auto around = dyn_cast<MaskOp>(op))
    return around.isEmpty() ? "" : nameOfVectorOp(around.getMaskableOp());
  if (isa<FMAOp, OuterProductOp, BitCastOp>(op))
    return op->getName().getStringRef().str();
  if (isa<ReductionOp, MultiDimReductionOp>(op))
    return formatv(
        "{0}{1} reduction", isa<MaskOp>(op->getParentOp()) ? "masked " : "",
        stringifyCombiningKind(
            op->getAttrOfType<CombiningKindAttr>("kind").getValue()));
  if (!isa<TransferReadOp, TransferWriteOp, LoadOp, StoreOp, MaskedLoadOp,
           MaskedStoreOp, ExpandLoadOp, CompressStoreOp, GatherOp, ScatterOp>(
          op))
    return "";
  Type element = getElementTypeOrSelf(*llvm::find_if(
      op->getOperandTypes(), llvm::IsaPred<TensorType, BaseMemRefType>));
  return element.isInteger() && element.getIntOrFloatBitWidth() < 8
             ? "vector access of sub-byte elements"
             : "vector access";
}

/// The operands of `op`, and the values that its region captures if it is a
/// `vector.mask`.
static SetVector<Value> operandsOf(Operation *op) {
  SetVector<Value> operands(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), operands);
  return operands;
}

/// Whether `value` stays a constant in the isolated case, instead of becoming
/// an argument. The bug may depend on LLVM folding a scalar or vector constant,
/// but a constant tensor would only be copied.
static bool staysConstant(Value value) {
  return matchPattern(value, m_Constant()) && !isa<TensorType>(value.getType());
}

/// The current values of those operands of `op` that become arguments. Elements
/// with no exact value, such as uninitialised ones, are set to `filler`.
static std::optional<Tensors> argumentsOf(const Machine &machine, Operation *op,
                                          int filler) {
  Machine reader(std::nullopt);
  Tensors arguments;
  for (Value operand : operandsOf(op))
    if (!staysConstant(operand))
      arguments.push_back(
          reader.toTensor(operand.getType(), machine.get(operand)));
  for (Tensor &argument : arguments)
    for (Element &element : argument.elements.edit())
      if (!element.isExact())
        element = Element::number(argument.type, filler);
  return reader.failed() ? std::nullopt : std::optional(arguments);
}

/// A case that only runs `op`, and has no recipe.
static Case vectorOpAlone(Operation *op, std::vector<Tensors> inputSets,
                          const Recipe &tuning) {
  OpBuilder builder(op->getContext());
  Location loc = builder.getUnknownLoc();
  Case result{
      ModuleOp::create(loc), "kernel", std::move(inputSets), {}, tuning};
  builder.setInsertionPointToEnd(result.module->getBody());
  auto function = func::FuncOp::create(builder, loc, result.entry,
                                       builder.getFunctionType({}, {}));
  Block *body = function.addEntryBlock();
  builder.setInsertionPointToEnd(body);

  IRMapping mapping;
  for (Value operand : operandsOf(op))
    if (staysConstant(operand))
      builder.clone(*operand.getDefiningOp(), mapping);
    else
      mapping.map(operand, body->addArgument(operand.getType(), loc));
  func::ReturnOp::create(builder, loc,
                         builder.clone(*op, mapping)->getResults());
  function.setType(
      builder.getFunctionType(body->getArgumentTypes(), op->getResultTypes()));
  return result;
}

/// Evaluates `module`, and returns the vector ops that have a nameOfVectorOp(),
/// each with samples of its arguments.
static llvm::MapVector<Operation *, std::vector<Tensors>>
sampleVectorOps(ModuleOp module, const Case &program) {
  llvm::MapVector<Operation *, std::vector<Tensors>> runs;
  size_t count = 0;
  auto note = [&](const Machine &machine, Operation *op) {
    if (!op->getParentOfType<ModuleOp>() ||
        isa<vector::MaskOp>(op->getParentOp()) || nameOfVectorOp(op).empty())
      return;
    // Try two fillers, since a lost store is invisible if memory already holds
    // the stored value.
    for (int filler : {0, 1}) {
      if (count == maxRuns || runs[op].size() == maxRunsOfOp)
        return;
      std::optional<Tensors> arguments = argumentsOf(machine, op, filler);
      if (arguments && !llvm::is_contained(runs[op], *arguments)) {
        runs[op].push_back(std::move(*arguments));
        ++count;
      }
    }
  };
  for (const Tensors &inputs : program.inputSets)
    evaluateObserved(module, program.entry, inputs, note);
  return runs;
}

/// Runs the recipe first, since it creates most of the vector ops, and then
/// tests each of those ops on its own.
static std::string isolateVectorOp(const Setup &setup, const Case &program) {
  Compilation compilation(setup, program);
  while (compilation.position() < std::ssize(program.recipe))
    if (compilation.advance())
      return "";
  OwningOpRef<ModuleOp> rewritten =
      setup.compilers.unload(compilation.module());
  for (auto &[op, runs] : sampleVectorOps(*rewritten, program)) {
    Case alone = vectorOpAlone(op, runs, program.tuning);
    for (size_t set = 0; set < runs.size(); ++set)
      if (std::optional<Case> whole = standalone(alone, set);
          whole && judge(setup, *whole).verdict == Verdict::WrongResult)
        return nameOfVectorOp(op);
  }
  return "";
}

/// A copy of `program` whose tuning disables x86's bf16 instructions. Nothing
/// if the program would not be compiled to them anyway.
static std::optional<Case> withoutBf16Instructions(const Setup &setup,
                                                   const Case &program) {
  llvm::StringMap<bool> features = llvm::sys::getHostCPUFeatures();
  if (!setup.target.hasStockRunner() ||
      !(features.lookup("avx512bf16") || features.lookup("avxneconvert")) ||
      !StringRef(printProgram(*program.module)).contains("bf16"))
    return std::nullopt;
  Case without = program.clone();
  without.tuning.push_back(Codegen::withoutBf16Instructions());
  return without;
}

bool needsBf16Instructions(const Setup &setup, const Case &program) {
  std::optional<Case> without = withoutBf16Instructions(setup, program);
  return without && judge(setup, *without).verdict == Verdict::Pass;
}

std::string isolateWrongOp(const Setup &setup, const Case &program) {
  // Disable the bf16 instructions. They can make an op wrong on its own, and
  // that op would then be blamed for an unrelated bug.
  std::optional<Case> without = withoutBf16Instructions(setup, program);
  const Case &suspect = without ? *without : program;
  std::string name = isolateScalarOp(setup, suspect);
  return name.empty() ? isolateVectorOp(setup, suspect) : name;
}

} // namespace misfold
