//===- Guards.cpp - Running compiled code under watch ---------------------===//
//
// Each input set is run twice, which costs little beside compiling. So both
// ends of each block get the guard page, and what is seen does not depend on
// where a set stands in its case, which shrinking changes.
//
//===----------------------------------------------------------------------===//

#include "backends/cpu/Guards.h"
#include "backends/cpu/Heap.h"

#include "mlir/Dialect/LLVMIR/FunctionCallUtils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

#include <csignal>

namespace misfold {

/// The first fill is a large number of any type, and a false i1. The second is
/// a NaN, -1 and true.
static constexpr GuardedHeap::Layout layouts[] = {
    {.guardsEnd = true, .fill = Arena::fillPattern},
    {.guardsEnd = false, .fill = 0xFF}};

static GuardedHeap &heap() {
  static GuardedHeap only;
  return only;
}

static void *allocateAligned(size_t alignment, size_t size) {
  if (void *block = heap().allocate(size, std::max<size_t>(alignment, 1)))
    return block;
  std::fprintf(stderr, "the kernel allocates over %zu MB\n",
               heap().capacity() >> 20);
  std::abort();
}

static void *allocate(size_t size) { return allocateAligned(1, size); }

/// The optimiser makes this of an allocation and a fill.
static void *allocateZeroed(size_t count, size_t size) {
  size_t bytes = llvm::SaturatingMultiply(count, size);
  return std::memset(allocate(bytes), 0, bytes);
}

static void release(void *pointer) { heap().release(pointer); }

const Imports &guardedImports() {
  static const Imports imports = {
      {"malloc", reinterpret_cast<uint64_t>(allocate)},
      {"aligned_alloc", reinterpret_cast<uint64_t>(allocateAligned)},
      {"calloc", reinterpret_cast<uint64_t>(allocateZeroed)},
      {"free", reinterpret_cast<uint64_t>(release)}};
  return imports;
}

void removePadding(ModuleOp lowered) {
  using namespace mlir::LLVM;
  lowered.walk([&](CallOp call) {
    if (call.getCallee() != "malloc" || call.getNumOperands() != 1)
      return;
    // The size has the alignment added, and the address is rounded up by it.
    auto padded = call.getOperand(0).getDefiningOp<AddOp>();
    if (!padded ||
        llvm::none_of(padded.getRhs().getUsers(), llvm::IsaPred<URemOp>) ||
        llvm::none_of(call->getUsers(), llvm::IsaPred<PtrToIntOp>))
      return;
    mlir::OpBuilder builder(call);
    mlir::FailureOr<LLVMFuncOp> callee =
        lookupOrCreateAlignedAllocFn(builder, lowered, padded.getType());
    if (failed(callee))
      return;
    call->replaceAllUsesWith(
        CallOp::create(builder, call.getLoc(), *callee,
                       ValueRange{padded.getRhs(), padded.getLhs()}));
    call.erase();
  });
}

/// The program has returned, and misfold is reading its results.
static volatile bool hasReturned = false;

static const char *accessIn([[maybe_unused]] const ucontext_t &context) {
  if (hasReturned)
    return "returns memory of";
#ifdef __x86_64__
  return context.uc_mcontext.gregs[REG_ERR] & 2 ? "writes" : "reads";
#else
  return "accesses";
#endif
}

/// The signal comes from compiled code or from a copy, and so never while the
/// C library holds a lock.
static void onSegmentationFault(int signal, siginfo_t *info, void *context) {
  if (heap().tolerate(static_cast<char *>(info->si_addr),
                      accessIn(*static_cast<ucontext_t *>(context))))
    return;
  if (const std::optional<Failure> &fault = heap().fault())
    std::fprintf(stderr, "the kernel %s\n", fault->reason.c_str());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Fills what the next function to be called will find in its frame.
[[gnu::noinline]] static void fillStack(unsigned char fill) {
  char frame[16 << 10];
  std::memset(frame, fill, sizeof(frame));
  asm volatile("" : : "r"(frame) : "memory");
}

/// Calls `entry` a little further down the stack, since fillStack() misses the
/// start of its own frame.
[[gnu::noinline]] static void callBelow(PackedFunction entry, void **packed) {
  char gap[256];
  entry(packed);
  asm volatile("" : : "r"(gap));
}

static Outcome runOnce(MachineCode &code, const Signature &signature,
                       const Tensors &inputs, GuardedHeap::Layout layout) {
  heap().reset(layout);
  code.resetGlobals();
  Tensors outputs = invoke(signature, inputs, allocate, [&](void **packed) {
    PackedFunction entry = code.entry();
    heap().endArguments();
    hasReturned = false;
    fillStack(layout.fill);
    callBelow(entry, packed);
    hasReturned = true;
  });
  heap().inspect();
  return {std::move(outputs), heap().fault()};
}

/// What two runs on the same inputs come to.
static Outcome merge(Outcome first, const Outcome &second) {
  if (first.failure || second.failure)
    return {{}, first.failure ? first.failure : second.failure};
  for (auto [one, other] : llvm::zip_equal(first.outputs, second.outputs)) {
    if (one.shape != other.shape)
      return {{},
              Failure{Verdict::Undefined,
                      "the sizes of a result are uninitialised"}};
    for (auto [x, y] : llvm::zip_equal(one.elements, other.elements))
      if (x != y)
        x = Element(Element::State::Uninitialised);
  }
  return first;
}

Outcome runGuarded(MachineCode &code, const Signature &signature,
                   const Tensors &inputs) {
  struct sigaction watching = {}, former = {};
  watching.sa_sigaction = onSegmentationFault;
  watching.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &watching, &former);
  Outcome first = runOnce(code, signature, inputs, layouts[0]);
  Outcome second =
      first.failure ? Outcome() : runOnce(code, signature, inputs, layouts[1]);
  sigaction(SIGSEGV, &former, nullptr);
  return merge(std::move(first), second);
}

} // namespace misfold
