//===- WrongPasses.cpp - A plugin with mistakes that few runs show --------===//
//
// Its pass is --wrong=kind=NAME.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

#include <unistd.h>

using namespace mlir;

namespace {

template <typename From, typename To>
void swapOp(Operation *root) {
  root->walk([](From op) {
    OpBuilder builder(op);
    op.replaceAllUsesWith(
        To::create(builder, op.getLoc(), op.getLhs(), op.getRhs()).getResult());
    op.erase();
  });
}

/// A pattern made from a function has no name.
LogicalResult dropCeil(math::CeilOp op, PatternRewriter &rewriter) {
  rewriter.replaceOp(op, op.getOperand());
  return success();
}

/// Forwards stores to loads, wrongly assuming that two memrefs never alias.
void forwardStores(Operation *root) {
  root->walk([](memref::LoadOp load) {
    for (Operation *op = load->getPrevNode(); op; op = op->getPrevNode()) {
      auto store = dyn_cast<memref::StoreOp>(op);
      if (store && store.getMemRef() == load.getMemRef() &&
          llvm::equal(store.getIndices(), load.getIndices()))
        return load.replaceAllUsesWith(store.getValue());
    }
  });
}

/// Moves a load above a call, wrongly assuming that the callee writes nothing.
void hoistLoads(Operation *root) {
  root->walk([](memref::LoadOp load) {
    if (auto call = dyn_cast_if_present<func::CallOp>(load->getPrevNode()))
      load->moveBefore(call);
  });
}

/// Adds a function declaration to each program that has a math.ceil. The
/// evaluator cannot judge a program that has gained a library function.
void declareLibraryCeil(ModuleOp module) {
  if (!module.walk([](math::CeilOp) { return WalkResult::interrupt(); })
           .wasInterrupted())
    return;
  auto builder = OpBuilder::atBlockBegin(module.getBody());
  func::FuncOp::create(builder, module.getLoc(), "my_ceil",
                       builder.getFunctionType({}, {}))
      .setPrivate();
}

void swapCalls(Operation *root) {
  root->walk([](func::CallOp call) {
    if (auto first = dyn_cast_if_present<func::CallOp>(call->getPrevNode()))
      call->moveBefore(first);
  });
}

struct WrongPass : PassWrapper<WrongPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WrongPass)

  WrongPass() = default;
  WrongPass(const WrongPass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "wrong"; }

  void runOnOperation() override {
    using namespace arith;
    Operation *root = getOperation();
    if (kind == "boundaries") {
      root->walk([](CmpIOp op) {
        if (op.getPredicate() == CmpIPredicate::slt)
          op.setPredicate(CmpIPredicate::sle);
      });
      root->walk([](CmpFOp op) {
        if (op.getPredicate() == CmpFPredicate::OLT)
          op.setPredicate(CmpFPredicate::ULT);
      });
      swapOp<MaximumFOp, MaxNumFOp>(root);
      swapOp<DivSIOp, FloorDivSIOp>(root);
    } else if (kind == "add") {
      swapOp<SubIOp, AddIOp>(root);
    } else if (kind == "drop-ceil") {
      RewritePatternSet patterns(&getContext());
      patterns.add(dropCeil);
      walkAndApplyPatterns(root, std::move(patterns));
    } else if (kind == "greedy" || kind == "greedy-add") {
      (void)applyPatternsGreedily(root, FrozenRewritePatternSet());
      if (kind == "greedy-add")
        swapOp<SubIOp, AddIOp>(root);
    } else if (kind == "library-ceil") {
      declareLibraryCeil(cast<ModuleOp>(root));
    } else if (kind == "forward") {
      forwardStores(root);
    } else if (kind == "hoist-loads") {
      hoistLoads(root);
    } else if (kind == "swap-calls") {
      swapCalls(root);
    } else if (kind == "drop-stores") {
      root->walk([](memref::StoreOp store) { store.erase(); });
    } else if (kind == "drop-prints") {
      root->walk([](vector::PrintOp print) { print.erase(); });
    } else if (kind == "second-function") {
      for (func::FuncOp function :
           llvm::drop_begin(root->getRegion(0).getOps<func::FuncOp>()))
        swapOp<SubIOp, AddIOp>(function);
    } else if (kind == "block") {
      root->walk([](SubIOp) { sleep(1000); });
    }
  }

  Option<std::string> kind{*this, "kind"};
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "WrongPasses", "1",
          [] { PassRegistration<WrongPass>(); }};
}
