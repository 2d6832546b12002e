//===- Native.cpp - Helpers for targets that run machine code -------------===//

#include "backends/Native.h"
#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"
#include "ir/verdict/CrashContext.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/TargetSelect.h"

using namespace mlir;

namespace misfold {

/// Whether the LLVM dialect's `type` represents `value`: as a scalar of the
/// same width, or as a memref descriptor of the same rank.
static bool representsValue(Type type, ValueType value) {
  auto descriptor = dyn_cast<LLVM::LLVMStructType>(type);
  if (!descriptor)
    return !value.isShaped && type.isIntOrFloat() &&
           type.getIntOrFloatBitWidth() == value.element.width;
  ArrayRef<Type> fields = descriptor.getBody();
  auto sizes = fields.size() == 5 ? dyn_cast<LLVM::LLVMArrayType>(fields[3])
                                  : LLVM::LLVMArrayType();
  return value.isShaped && fields.size() == (value.rank > 0 ? 5 : 3) &&
         isa<LLVM::LLVMPointerType>(fields[0]) &&
         (sizes ? sizes.getNumElements() : 0) == value.rank;
}

/// Whether the return `type` represents exactly `results`. It may not, since
/// passes can drop results or turn them into arguments.
static bool representsResults(Type type, ArrayRef<ValueType> results) {
  if (results.size() <= 1)
    return results.empty() ? isa<LLVM::LLVMVoidType>(type)
                           : representsValue(type, results.front());
  auto all = dyn_cast<LLVM::LLVMStructType>(type);
  return all && llvm::equal(all.getBody(), results, representsValue);
}

Expected<Signature> signatureOf(const Case &source, ModuleOp lowered) {
  for (const Step &step : source.recipe)
    for (StringRef option : {"index-bitwidth=", "use-bare-ptr"})
      if (StringRef(step.options).contains(option))
        return makeError(
            "the passes change how memrefs and indices are passed");

  Signature signature;
  auto function = cast<FunctionType>(source.function().getFunctionType());
  for (auto [types, list] :
       {std::pair(function.getInputs(), &signature.arguments),
        std::pair(function.getResults(), &signature.results)}) {
    for (Type type : types) {
      type = holdsPointers(type) ? type : builtinTypeOf(type);
      auto shaped = dyn_cast<ShapedType>(type);
      std::optional<ElementType> element = elementTypeOf(type);
      if (!element || (shaped && !shaped.hasRank()))
        return makeError(formatv("cannot pass a {0} to compiled code", type));
      list->push_back(
          {*element, bool(shaped), shaped ? unsigned(shaped.getRank()) : 0});
    }
  }

  size_t words = 0;
  for (ValueType type : signature.arguments)
    words += type.words();
  auto entry = lowered.lookupSymbol<LLVM::LLVMFuncOp>(source.entry);
  if (!entry)
    return signature;
  if (entry.getNumArguments() != words ||
      !representsResults(entry.getFunctionType().getReturnType(),
                         signature.results))
    return makeError("the passes change how the entry is to be called");
  return signature;
}

static bool isLowered(Operation *op) {
  if (auto launch = dyn_cast<gpu::LaunchFuncOp>(op))
    return SymbolTable::lookupNearestSymbolFrom<gpu::BinaryOp>(
        op, launch.getKernelModuleName());
  return op->getName().getDialectNamespace() == "llvm" ||
         isa<gpu::BinaryOp>(op);
}

Error prepareForLLVM(ModuleOp lowered) {
  for (ModuleOp nested : llvm::make_early_inc_range(lowered.getOps<ModuleOp>()))
    if (nested->hasAttr("transform.with_named_sequence"))
      nested.erase();

  // Pick the most helpful op to report. An unrealized cast is only a symptom of
  // another op that was not lowered, and a `gpu.launch` explains the ops in it.
  Operation *left = nullptr;
  lowered.walk([&](Operation *op) {
    if (op != lowered && !isLowered(op) &&
        (!left || isa<UnrealizedConversionCastOp>(left) ||
         isa<gpu::LaunchOp>(op)))
      left = op;
  });
  return left ? makeError("the lowering leaves " +
                          left->getName().getStringRef())
              : Error::success();
}

void initialiseNativeTarget() {
  static std::once_flag initialised;
  std::call_once(initialised, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
  });
}

Expected<std::vector<Outcome>>
compileAndRun(function_ref<Error()> compile,
              function_ref<std::vector<Outcome>()> run) {
  CrashContext &context = crashContext();
  context.enter("llvm-codegen");
  PhaseScope phase(Phase::Execute);
  if (Error error = compile())
    return error;
  context.enter(compiledCode);
  return run();
}

std::vector<Outcome> orUnsupported(Expected<std::vector<Outcome>> outcomes,
                                   size_t count) {
  if (outcomes)
    return std::move(*outcomes);
  Failure declined{Verdict::Unsupported, llvm::toString(outcomes.takeError())};
  return {count, Outcome{{}, declined}};
}

} // namespace misfold
