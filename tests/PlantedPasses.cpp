//===- PlantedPasses.cpp - A pass that goes wrong on request --------------===//
//
// `--plant=fault=NAME` applies one faulty pattern to every `arith.subi`.
//
//===----------------------------------------------------------------------===//

#include "tests/PlantedPasses.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

#include <csignal>

using namespace mlir;

namespace misfold {

namespace {
struct PlantedPattern : OpRewritePattern<arith::SubIOp> {
  PlantedPattern(MLIRContext *context, StringRef fault)
      : OpRewritePattern(context), fault(fault) {}

  LogicalResult matchAndRewrite(arith::SubIOp op,
                                PatternRewriter &rewriter) const override {
    Location loc = op.getLoc();
    Value a = op.getLhs(), b = op.getRhs();
    if (fault == "crash")
      std::raise(SIGSEGV);
    for (volatile bool spins = fault == "hang"; spins;) {
    }
    for (std::vector<std::unique_ptr<char[]>> hoard; fault == "hoard";)
      hoard.emplace_back(new char[size_t(1) << 28]);

    if (fault == "swap") {
      rewriter.modifyOpInPlace(op, [&] { op->setOperands({b, a}); });
    } else if (fault == "invalid") {
      Value real =
          arith::ConstantOp::create(rewriter, loc, rewriter.getF32FloatAttr(0));
      rewriter.modifyOpInPlace(op, [&] { op->setOperand(1, real); });
    } else if (fault == "dangle") {
      // Out of the module, as an erased op is, but safe to destroy.
      Operation *lost = rewriter.clone(*op);
      lost->remove();
      lost->dropAllReferences();
      rewriter.modifyOpInPlace(op,
                               [&] { op->setOperand(1, lost->getResult(0)); });
    } else if (fault == "nuw") {
      rewriter.modifyOpInPlace(
          op, [&] { op.setOverflowFlags(arith::IntegerOverflowFlags::nuw); });
    } else if (fault == "no-flags") {
      rewriter.modifyOpInPlace(op, [&] { op.setOverflowFlags({}); });
    } else if (fault == "abort") {
      cf::AssertOp::create(
          rewriter, loc,
          arith::ConstantOp::create(rewriter, loc, rewriter.getBoolAttr(false)),
          "planted");
    } else if (fault == "allocate") {
      Value huge = memref::AllocOp::create(
          rewriter, loc,
          MemRefType::get({int64_t(1) << 40}, rewriter.getI8Type()));
      // A use, so that it is not dead.
      Value first = arith::ConstantIndexOp::create(rewriter, loc, 0);
      memref::StoreOp::create(rewriter, loc,
                              arith::ConstantIntOp::create(rewriter, loc, 0, 8),
                              huge, first);
    } else if (fault == "loop" || fault == "loop-in-llvm") {
      BoolAttr truth = rewriter.getBoolAttr(true);
      Value yes = arith::ConstantOp::create(rewriter, loc, truth);
      // The evaluator does not know this op.
      if (fault == "loop-in-llvm")
        yes = LLVM::FreezeOp::create(rewriter, loc, yes);
      scf::WhileOp::create(
          rewriter, loc, TypeRange(), ValueRange(),
          [&](OpBuilder &b, Location, ValueRange) {
            scf::ConditionOp::create(b, loc, yes, ValueRange());
          },
          [&](OpBuilder &b, Location, ValueRange) {
            cf::AssertOp::create(b, loc, yes,
                                 "an effect, so that it is not dead");
            scf::YieldOp::create(b, loc);
          });
    } else if (fault == "swap-in-llvm") {
      rewriter.replaceOpWithNewOp<LLVM::SubOp>(op, b, a);
    }
    return success();
  }

  std::string fault;
};

struct PlantedPass : PassWrapper<PlantedPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PlantedPass)

  PlantedPass() = default;
  PlantedPass(const PlantedPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "plant"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<LLVM::LLVMDialect>();
  }

  void runOnOperation() override {
    if (fault == "decline")
      return signalPassFailure();
    // A tenth of a second of CPU time, if there is anything to rewrite.
    auto isFound = [](arith::SubIOp) { return WalkResult::interrupt(); };
    if (fault == "dawdle" && getOperation().walk(isFound).wasInterrupted())
      for (clock_t end = clock() + CLOCKS_PER_SEC / 10; clock() < end;) {
      }
    RewritePatternSet patterns(&getContext());
    patterns.add<PlantedPattern>(&getContext(), fault);
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }

  Option<std::string> fault{*this, "fault"};
};
} // namespace

void registerPlantedPasses() {
  PassRegistration<PlantedPass>();
  registerPlantedAttention();
}

} // namespace misfold
