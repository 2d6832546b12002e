//===- UnorderedCalls.cpp - Calls to external functions in no set order ---===//

#include "oracles/evaluator/UnorderedCalls.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

llvm::StringSet<> findUnorderedCallees(ModuleOp module) {
  llvm::StringSet<> names;
  for (auto callee : module.getOps<func::FuncOp>()) {
    auto uses =
        callee.isExternal() ? callee.getSymbolUses(module) : std::nullopt;
    // A callee that may write to a buffer has effects whose order matters.
    if (!uses ||
        llvm::any_of(callee.getArgumentTypes(), llvm::IsaPred<BaseMemRefType>))
      continue;
    for (const SymbolTable::SymbolUse &use : *uses)
      for (Operation *op = use.getUser(); op; op = op->getParentOp())
        if (isa<affine::AffineParallelOp, linalg::LinalgOp, scf::ForallOp,
                scf::ParallelOp>(op))
          names.insert("@" + callee.getName().str());
  }
  return names;
}

void recordUnorderedCalls(Machine &m) {
  for (const auto &[name, calls] : m.unorderedCalls) {
    std::multimap<std::vector<uint64_t>, const Tensors *> sorted;
    for (const Tensors &arguments : calls) {
      std::vector<uint64_t> key;
      for (const Tensor &argument : arguments) {
        llvm::append_range(key, argument.shape);
        for (const Element &x : argument.elements) {
          // A NaN has no particular bits to sort by.
          bool hasBits =
              x.isExact() && !(argument.type.isFloat() && std::isnan(x.low()));
          if (m.profile() && !hasBits)
            m.fail(Verdict::Inconclusive,
                   "the calls to " + name +
                       " have no order, and their arguments are not exact");
          key.push_back(hasBits ? x.toBits(argument.type) : 0);
        }
      }
      sorted.emplace(std::move(key), &arguments);
    }
    for (auto [number, call] : llvm::enumerate(sorted))
      for (auto [i, argument] : llvm::enumerate(*call.second)) {
        m.events.push_back(argument);
        m.events.back().name = formatv("argument {0} of sorted call {1} to {2}",
                                       i, number + 1, name);
      }
  }
}

} // namespace misfold
