//===- RewriteLog.cpp - Recording the rewrites that a recipe makes --------===//

#include "compiler/linked/RewriteLog.h"

#include "compiler/linked/Patterns.h"
#include "ir/verdict/CrashContext.h"
#include "ir/verdict/Fingerprint.h"

#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace misfold {

/// Only this many attempts in a step are watched, because each fingerprint
/// walks the whole module.
static constexpr int maxWatched = 600;

/// Combines two hashes. Unlike llvm::hash_combine, it gives the same result in
/// every process.
static uint64_t join(uint64_t a, uint64_t b) {
  return std::rotl((a ^ b) * 0x9e3779b97f4a7c15, 31) + b * 0xbf58476d1ce4e5b9;
}

static uint64_t hashOf(Operation *op) {
  return llvm::xxh3_64bits(op->getName().getStringRef());
}

/// Adds the traits of `type`: unusual properties, such as rank 0 or a dynamic
/// size, that patterns tend to mishandle. Each trait counts separately as
/// feedback, since counting their combinations would make every case look new.
static void addTraits(Type type, SmallVectorImpl<uint64_t> &traits) {
  Type element = getElementTypeOrSelf(type);
  auto shaped = dyn_cast<ShapedType>(type);
  auto memref = dyn_cast<MemRefType>(type);
  bool isRanked = shaped && shaped.hasRank();
  auto hasSize = [&](int64_t size) {
    return isRanked && llvm::is_contained(shaped.getShape(), size);
  };
  bool all[] = {element.isInteger(1),
                element.isIndex(),
                element.isFloat(),
                isRanked && shaped.getRank() == 0,
                hasSize(ShapedType::kDynamic),
                hasSize(1),
                hasSize(0),
                memref && !memref.getLayout().isIdentity()};
  for (auto [trait, holds] : llvm::enumerate(all))
    if (holds)
      traits.push_back(trait + 1);
}

/// The hash of the op's name, and the traits of its first operand and result.
static SmallVector<uint64_t, 12> traitsOf(Operation *op) {
  SmallVector<uint64_t, 12> traits = {hashOf(op)};
  if (op->getNumOperands() != 0)
    addTraits(op->getOperand(0).getType(), traits);
  if (op->getNumResults() != 0)
    addTraits(op->getResult(0).getType(), traits);
  return traits;
}

void RewriteLog::start() {
  log = {};
  isOn = true;
}

Rewrites RewriteLog::take() {
  isOn = false;
  module = nullptr;
  return std::exchange(log, {});
}

void RewriteLog::note(StringRef rewrite, ArrayRef<uint64_t> traits) {
  uint64_t hash = llvm::xxh3_64bits(rewrite);
  log.firstSteps.emplace(hash >> 32, crashContext().step);
  for (uint64_t trait : traits)
    log.features.insert(join(hash, trait) >> 32);
}

static uint64_t combinedHash(ArrayRef<uint64_t> traits) {
  return std::accumulate(traits.begin(), traits.end(), uint64_t(0), join) >> 1;
}

void RewriteLog::beginStep(const Step &step, ModuleOp payload) {
  module = isOn && !step.isLowering ? payload : nullptr;
  if (!module)
    return;
  isListening = step.name == "canonicalize";
  isInPattern = isReplacing = hasFired = false;
  described = nullptr;
  watched = 0;
  lastPattern = 0;
  makers.clear();
  before = fingerprintOf(module);
  opsBefore.clear();
  if (!isListening)
    module.walk([&](Operation *op) {
      Traits traits = traitsOf(op);
      opsBefore.try_emplace(combinedHash(traits), traits);
    });
}

void RewriteLog::endStep(const Step &step) {
  if (!module)
    return;
  bool isActive = before != fingerprintOf(module);
  (isActive ? log.activeSteps : log.idleSteps).push_back(step.name);
  // The step changed the IR without any pattern or fold that we saw. Credit the
  // pass itself with the traits of the kinds of op that have disappeared.
  if (isActive && !hasFired) {
    module.walk(
        [&](Operation *op) { opsBefore.erase(combinedHash(traitsOf(op))); });
    Traits all = {0};
    for (const Traits &traits : llvm::make_second_range(opsBefore))
      all.append(traits);
    note(step.name, all);
  }
  module = nullptr;
}

void RewriteLog::describe(Operation *root) {
  described = root;
  rootName = root->getName().getStringRef();
  rootTraits = traitsOf(root);
  rootTraits.push_back(isListening ? makers.lookup(root) : lastPattern);
}

void RewriteLog::notePattern(StringRef debugName, bool isForOneOp) {
  std::string name = patternName(debugName, isForOneOp ? rootName : "any op");
  note(name, rootTraits);
  if (!isListening)
    lastPattern = llvm::xxh3_64bits(name);
  log.patterns.insert(std::move(name));
  described = nullptr;
  hasFired = true;
}

void RewriteLog::watch(StringRef debugName, Operation *root,
                       bool isInConversion, function_ref<void()> attempt) {
  if (!module || isListening || isInPattern || ++watched > maxWatched)
    return attempt();
  // Seeing the first pattern again means that the driver has revisited the op.
  // Folds may have changed the IR meanwhile, so take a new fingerprint.
  if (root != described || debugName == firstAttempt) {
    describe(root);
    firstAttempt = debugName;
    fingerprint = isInConversion ? 0 : fingerprintOf(module);
  }
  isInPattern = true;
  attempt();
  isInPattern = false;
  // A dialect conversion defers its changes until it ends, so a fingerprint
  // shows nothing. Its patterns seldom fail, so count every attempt.
  if (isInConversion || fingerprint != fingerprintOf(module))
    notePattern(debugName, /*isForOneOp=*/true);
}

void RewriteLog::notifyPatternBegin(const Pattern &pattern, Operation *root) {
  isInPattern = true;
  running = &pattern;
  if (module && root != described)
    describe(root);
}

void RewriteLog::notifyOperationInserted(Operation *op,
                                         OpBuilder::InsertPoint) {
  if (module && isInPattern)
    makers[op] = llvm::xxh3_64bits(running->getDebugName());
}

void RewriteLog::notifyOperationErased(Operation *op) {
  makers.erase(op);
  isReplacing = false;
}

void RewriteLog::notifyPatternEnd(const Pattern &pattern,
                                  LogicalResult status) {
  isInPattern = false;
  if (module && succeeded(status))
    notePattern(pattern.getDebugName(), pattern.getRootKind().has_value());
}

void RewriteLog::notifyOperationModified(Operation *op) {
  // Replacing a folded op also modifies its users, which is not a fold of them.
  if (!isReplacing)
    noteFold(op);
}

void RewriteLog::notifyOperationReplaced(Operation *op, ValueRange) {
  noteFold(op);
  isReplacing = true;
}

void RewriteLog::noteFold(Operation *op) {
  if (!module || isInPattern || op->hasTrait<OpTrait::ConstantLike>())
    return;
  std::string name = "fold of " + op->getName().getStringRef().str();
  note(name, traitsOf(op));
  log.patterns.insert(std::move(name));
  described = nullptr;
  hasFired = true;
}

} // namespace misfold
