//===- Guards.cpp - Run compiled code with memory checks ------------------===//
//
// A heap block can touch a guard page at only one end, so each input set runs
// twice: with the guard page after each block, and then before it. The second
// run is cheap compared with compiling. Alternating the two layouts between
// input sets would make the result depend on a set's position in its case, and
// reducing the case changes that position.
//
//===----------------------------------------------------------------------===//

#include "backends/cpu/Guards.h"
#include "backends/cpu/Heap.h"

#include "mlir/Dialect/LLVMIR/FunctionCallUtils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

#include <csignal>
#include <sys/mman.h>

namespace misfold {

/// The heap layouts of the two runs. They fill new memory differently, so that
/// a result computed from uninitialised memory differs between the runs. 0x5a
/// bytes read as a large number of any type, or a false i1; 0xFF bytes read as
/// a NaN, -1 or true.
static constexpr GuardedHeap::Layout layouts[] = {
    {.guardsEnd = true, .fill = Arena::fillPattern},
    {.guardsEnd = false, .fill = 0xFF}};

static GuardedHeap &heap() {
  static GuardedHeap instance;
  return instance;
}

static void *allocateAligned(size_t alignment, size_t size) {
  if (void *block = heap().allocate(size, std::max<size_t>(alignment, 1)))
    return block;
  std::fprintf(stderr, "the kernel allocates over %zu MB\n",
               heap().capacity() >> 20);
  std::abort();
}

static void *allocate(size_t size) { return allocateAligned(1, size); }

/// Stands in for calloc. MLIR emits none, but LLVM's optimiser combines a
/// malloc and a memset to zero into a calloc.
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
    // Match the lowering of an aligned allocation: malloc(size + alignment),
    // whose result is converted to an integer and rounded up to the alignment.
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

/// True once the compiled function has returned. A fault after that happens
/// while misfold copies the results, so the function returned a bad memref.
static volatile bool hasReturned = false;

/// The verb for a fault's message. On x86-64, bit 1 of the page fault's error
/// code tells a write from a read.
static const char *describeAccess([[maybe_unused]] const ucontext_t &context) {
  if (hasReturned)
    return "returns memory of";
#ifdef __x86_64__
  return context.uc_mcontext.gregs[REG_ERR] & 2 ? "writes" : "reads";
#else
  return "accesses";
#endif
}

/// Records a fault in the guarded heap and resumes the program if possible;
/// otherwise dies of the signal. It is safe to allocate and print here, because
/// the fault comes from compiled code or from copying its results, and never
/// while the C library holds a lock.
static void onSegmentationFault(int signal, siginfo_t *info, void *context) {
  if (heap().handleFault(static_cast<char *>(info->si_addr),
                         describeAccess(*static_cast<ucontext_t *>(context))))
    return;
  if (const std::optional<Failure> &fault = heap().fault())
    std::fprintf(stderr, "the kernel %s\n", fault->reason.c_str());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Fills the unused stack below the caller with `fill`, so that uninitialised
/// allocas in the next function called hold a known pattern.
[[gnu::noinline]] static void fillStack(unsigned char fill) {
  char frame[16 << 10];
  std::memset(frame, fill, sizeof(frame));
  asm volatile("" : : "r"(frame) : "memory");
}

/// Calls `entry` 256 bytes deeper in the stack, because fillStack() cannot fill
/// the top of its own frame (the return address and saved registers).
[[gnu::noinline]] static void callDeeperInStack(PackedFunction entry,
                                                void **packed) {
  char gap[256];
  entry(packed);
  asm volatile("" : : "r"(gap));
}

namespace {
/// Memory for one large argument, between inaccessible regions.
class GuardedMapping {
public:
  GuardedMapping(size_t size, GuardedHeap::Layout layout)
      : length(llvm::alignTo(size, guard) + 2 * guard),
        start(static_cast<char *>(mmap(nullptr, length, PROT_NONE,
                                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))),
        offset(layout.guardsEnd ? length - guard - size : guard) {
    if (start == MAP_FAILED || mprotect(start + guard, length - 2 * guard,
                                        PROT_READ | PROT_WRITE) != 0)
      llvm::report_bad_alloc_error("cannot map an argument");
  }
  GuardedMapping(const GuardedMapping &) = delete;
  ~GuardedMapping() { munmap(start, length); }

  void *data() const { return start + offset; }

private:
  static constexpr size_t guard = 1 << 20;
  size_t length;
  char *start;
  size_t offset;
};
} // namespace

static Outcome runOnce(MachineCode &code, const Signature &signature,
                       const Tensors &inputs, GuardedHeap::Layout layout) {
  heap().reset(layout);
  code.resetGlobals();
  // A table of a gigabyte would leave the program no room in the heap.
  std::vector<std::unique_ptr<GuardedMapping>> tables;
  auto allocateArgument = [&](size_t size) {
    return size < heap().capacity() / 8
               ? allocate(size)
               : tables
                     .emplace_back(
                         std::make_unique<GuardedMapping>(size, layout))
                     ->data();
  };
  Tensors outputs =
      invoke(signature, inputs, allocateArgument, [&](void **packed) {
        PackedFunction entry = code.entry();
        heap().endArguments();
        hasReturned = false;
        fillStack(layout.fill);
        callDeeperInStack(entry, packed);
        hasReturned = true;
      });
  heap().checkRedZones();
  return {std::move(outputs), heap().fault()};
}

/// Combines the outcomes of the two runs. They had the same inputs, so an
/// element that differs between them depends on uninitialised memory.
static Outcome merge(Outcome first, const Outcome &second) {
  if (first.failure || second.failure)
    return {{}, first.failure ? first.failure : second.failure};
  for (auto [one, other] : llvm::zip_equal(first.outputs, second.outputs)) {
    if (one.shape != other.shape)
      return {{},
              Failure{Verdict::Undefined,
                      "the sizes of a result are uninitialised"}};
    for (auto [x, y] : llvm::zip_equal(one.elements.edit(), other.elements))
      if (x != y)
        x = Element(Element::State::Uninitialised);
  }
  return first;
}

Outcome runGuarded(MachineCode &code, const Signature &signature,
                   const Tensors &inputs) {
  struct sigaction handler = {}, previous = {};
  handler.sa_sigaction = onSegmentationFault;
  handler.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &handler, &previous);
  Outcome first = runOnce(code, signature, inputs, layouts[0]);
  Outcome second =
      first.failure ? Outcome() : runOnce(code, signature, inputs, layouts[1]);
  sigaction(SIGSEGV, &previous, nullptr);
  return merge(std::move(first), second);
}

} // namespace misfold
