//===- Tracer.cpp - Watching the rewrites inside one step -----------------===//

#include "oracles/blame/Tracer.h"
#include "ir/verdict/Fingerprint.h"
#include "oracles/blame/Features.h"

#include "compiler/isolation/CrashContext.h"
#include "ir/verdict/Validity.h"

#include "mlir/IR/Iterators.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace misfold {

/// A pass that makes more changes than this is going round in circles.
static constexpr int maxChanges = 2000;

/// Tells the stage whom to blame if the process dies from here on.
static void accuse(const Culprit &culprit) {
  crashContext().suspectPattern = culprit.pattern;
  crashContext().suspectOp = culprit.op;
}

std::string printSuspect(ModuleOp module) {
  // The printer may crash on either.
  if (findErasedOperand(module) || findUnsizedConstant(module))
    return "";
  return printProgram(module);
}

Tracer::Tracer(const Setup &setup, const Expectation *expectation,
               ModuleOp module)
    : compiler(setup.compiler), keepsIR(setup.keepsIR),
      expectation(expectation), module(module),
      fingerprint(fingerprintOf(module)), lastRight(module.clone()) {}

Judgement Tracer::examine(ModuleOp candidate) {
  if (std::optional<Failure> failure = compiler.verify(candidate))
    return Judgement::of(*failure);
  PhaseScope phase(Phase::Harness);
  return expectation ? expectation->compare(candidate) : Judgement();
}

void Tracer::keepIR(ModuleOp right, ModuleOp wrong) {
  if (!keepsIR)
    return;
  fault.before = printProgram(right);
  fault.after = printSuspect(wrong);
}

void Tracer::observe(StringRef pattern, StringRef op) {
  if (std::exchange(fingerprint, fingerprintOf(module)) == fingerprint ||
      ++changes > maxChanges)
    return;

  // Accused in advance, for the verifier itself may die of what was done.
  if (!suspect)
    accuse(*(suspect = Culprit{.pattern = pattern.str(), .op = op.str()}));
  Judgement judgement = examine(module);
  if (isFinding(judgement.verdict)) {
    if (!isFinding(fault.verdict)) {
      fault = judgement;
      fault.features = featuresOfRewrite(*lastRight, module);
      keepIR(*lastRight, module);
    }
    return;
  }
  fault = {};
  accuse({});
  suspect.reset();
  lastRight = module.clone();
}

void Tracer::operator()(StringRef pattern, StringRef op,
                        function_ref<void()> attempt) {
  observe("", "");
  attempt();
  observe(pattern, op);
}

/// The ops of `module`, with nested ones before their parent, so that erasing
/// one erases none that is still to come.
template <typename Direction>
static SmallVector<Operation *> opsOf(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk<WalkOrder::PostOrder, Direction>(
      [&](Operation *op) { ops.push_back(op); });
  ops.pop_back();
  return ops;
}

std::optional<Culprit>
Tracer::foldInOrder(SmallVector<Operation *> (*order)(ModuleOp)) {
  GreedyRewriteConfig config;
  config.setStrictness(GreedyRewriteStrictness::ExistingOps)
      .enableConstantCSE(false);
  FrozenRewritePatternSet noPatterns;
  OwningOpRef<ModuleOp> copy = lastRight->clone();
  for (bool progressed = true; progressed && changes <= maxChanges;) {
    progressed = false;
    for (Operation *op : order(*copy)) {
      Culprit fold{.pattern = "fold", .op = op->getName().getStringRef().str()};
      accuse(fold);
      OwningOpRef<ModuleOp> unfolded = keepsIR ? copy->clone() : nullptr;
      bool changed = false;
      (void)applyOpPatternsGreedily(op, noPatterns, config, &changed);
      // A fold that fails in another way is another bug.
      Verdict verdict = changed ? examine(*copy).verdict : Verdict::Pass;
      if (isFinding(verdict) &&
          (verdict == fault.verdict || !isFinding(fault.verdict))) {
        keepIR(*unfolded, copy.release());
        return fold;
      }
      if (verdict == Verdict::InvalidIR) {
        // It is safe neither to go on with nor to erase.
        (void)copy.release();
        return std::nullopt;
      }
      progressed |= changed;
      changes += changed;
    }
  }
  return std::nullopt;
}

Culprit Tracer::findFold() {
  PhaseScope phase(Phase::Compile);
  // A fold may go wrong only before its operands are folded, or only after.
  for (auto order : {opsOf<ForwardIterator>, opsOf<ReverseIterator>})
    if (std::optional<Culprit> fold = foldInOrder(order))
      return *fold;
  return {};
}

Culprit Tracer::finish() {
  PhaseScope phase(Phase::Compile);
  observe("", "");
  if (suspect && !suspect->pattern.empty())
    return *suspect;
  return compiler.mayHaveFolded() ? findFold() : Culprit();
}

} // namespace misfold
