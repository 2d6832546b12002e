//===- MisfoldAgent.cpp - Lets misfold run passes inside an opt tool ------===//
//
// Compile this file into any tool that calls MlirOptMain(), and link it as an
// object, not from an archive. misfold_add_agent() does that in CMake. The file
// needs MLIR 20 or later, and does nothing unless misfold starts the tool.
//
// misfold sets MISFOLD_AGENT to a socket and runs the pass `misfold-agent`,
// which becomes a fork server. Each fork is a session: it takes IR and a
// pipeline as text, and answers with the new IR and with what the patterns did.
// All judgement stays in misfold, so this file uses no op classes.
//
// A message is a 32-bit length, and then fields separated by NUL bytes:
//
//   misfold:  VERB  CPU-SECONDS  FORM  PIPELINE  IR
//     run       runs the pipeline
//     record    also reports the patterns that fire, and edge coverage
//     trace     also shows the IR after each change
//     fold      folds one op at a time; PIPELINE is "forward" or "backward"
//   session:  fired PATTERN OP
//             edges COUNTERS
//             enter PATTERN OP                 what a crash is to be blamed on
//             snapshot PATTERN OP STATE TEXT
//             folds                            a driver that folds has run
//             end STATE TEXT                   always the last
//
// STATE is "valid", and then TEXT is IR; or it is "unchanged", "invalid",
// "declined" or "unreadable", and TEXT is the first error. FORM may have the
// words "generic", to print the generic form, and "source", to keep locations,
// start an error with its line and column, and allow unregistered dialects.
//
// Before any session, misfold sends the server DIALECTS and PIPELINES to set
// up, one to a line, and the server answers: ready VERSION [edges].
//
//===----------------------------------------------------------------------===//

#include "mlir/IR/Action.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/Signals.h"
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;

//===-- Edge coverage -----------------------------------------------------===//

namespace {
/// The counters of one library that was built with -fsanitize=fuzzer-no-link.
struct CounterRange {
  uint8_t *begin, *end;
};
} // namespace

// Plain arrays, because libraries register before any constructor has run.
static CounterRange counterRanges[4096];
static size_t numCounterRanges;

// The names of these hooks are fixed by the compiler's instrumentation. Only
// the first is used. The rest are weak, so a sanitizer's runtime can replace
// them.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
#ifdef __clang__
#define MISFOLD_HOOK extern "C" [[clang::no_sanitize("coverage")]]
MISFOLD_HOOK [[gnu::visibility("default")]] void
__sanitizer_cov_8bit_counters_init(uint8_t *begin, uint8_t *end) {
  if (numCounterRanges < sizeof(counterRanges) / sizeof(CounterRange))
    counterRanges[numCounterRanges++] = {begin, end};
}
#define MISFOLD_UNUSED_HOOK(name)                                              \
  MISFOLD_HOOK [[gnu::weak, gnu::visibility("default")]] void                  \
  __sanitizer_cov_##name() {}
MISFOLD_UNUSED_HOOK(pcs_init)
MISFOLD_UNUSED_HOOK(trace_pc_indir)
MISFOLD_UNUSED_HOOK(trace_switch)
MISFOLD_UNUSED_HOOK(trace_cmp1)
MISFOLD_UNUSED_HOOK(trace_cmp2)
MISFOLD_UNUSED_HOOK(trace_cmp4)
MISFOLD_UNUSED_HOOK(trace_cmp8)
MISFOLD_UNUSED_HOOK(trace_const_cmp1)
MISFOLD_UNUSED_HOOK(trace_const_cmp2)
MISFOLD_UNUSED_HOOK(trace_const_cmp4)
MISFOLD_UNUSED_HOOK(trace_const_cmp8)
extern "C" {
[[gnu::weak,
  gnu::visibility("default")]] thread_local uintptr_t __sancov_lowest_stack;
}
#endif
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)

/// Clears all counters. Returns a number for each that was set: its position,
/// times 8, plus the logarithm of its count.
static std::vector<uint32_t> takeEdges() {
  std::vector<uint32_t> edges;
  uint32_t position = 0;
  for (auto [begin, end] : ArrayRef(counterRanges, numCounterRanges))
    for (uint8_t *counter = begin; counter != end; ++counter, ++position)
      if (uint8_t count = *counter) {
        *counter = 0;
        edges.push_back(position * 8 + llvm::Log2_32(count));
      }
  return edges;
}

//===-- Looking at IR -----------------------------------------------------===//

/// A hash that changes whenever `op` does. It reads no operand, so it is safe
/// on IR that a pattern has broken. `cost` counts the ops that it visits.
static uint64_t fingerprintOf(Operation &op, size_t &cost, uint64_t hash = 0) {
  auto mix = [&](const void *pointer) {
    hash = (hash ^ reinterpret_cast<uintptr_t>(pointer)) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  };
  ++cost;
  mix(&op);
  mix(op.getName().getAsOpaquePointer());
  mix(op.getRawDictionaryAttrs().getAsOpaquePointer());
  if (op.getPropertiesStorageSize() != 0)
    hash += op.hashProperties();
  for (Value operand : op.getOperands())
    mix(operand.getAsOpaquePointer());
  for (Value result : op.getResults())
    mix(result.getType().getAsOpaquePointer());
  for (BlockOperand &successor : op.getBlockOperands())
    mix(successor.get());
  for (Region &region : op.getRegions()) {
    for (Block &block : region) {
      for (Value argument : block.getArguments()) {
        mix(argument.getAsOpaquePointer());
        mix(argument.getType().getAsOpaquePointer());
      }
      for (Operation &inner : block)
        hash = fingerprintOf(inner, cost, hash);
      mix(&block);
    }
    mix(&region);
  }
  return hash;
}

/// MLIR's verifier, after a check for operands that have been erased, on which
/// the verifier would read freed memory.
static LogicalResult verifySafely(ModuleOp module) {
  DenseSet<OpOperand *> liveUses;
  auto noteUses = [&](ValueRange values) {
    for (Value value : values)
      for (OpOperand &use : value.getUses())
        liveUses.insert(&use);
  };
  module.walk([&](Block *block) {
    noteUses(block->getArguments());
    for (Operation &op : *block)
      noteUses(op.getResults());
  });
  WalkResult result = module.walk([&](Operation *op) -> WalkResult {
    for (OpOperand &operand : op->getOpOperands())
      if (!liveUses.contains(&operand))
        return emitError(op->getLoc())
               << "a value that has been erased is still used, by "
               << op->getName();
    return WalkResult::advance();
  });
  return result.wasInterrupted() ? failure() : verify(module);
}

//===-- Answering requests ------------------------------------------------===//

namespace {
/// One end of a socket.
class Channel {
public:
  explicit Channel(int socket)
      : socket(socket), out(socket, /*shouldClose=*/false) {}

  /// The fields of the next message; none if misfold has hung up.
  SmallVector<StringRef> receive() {
    uint32_t size = 0;
    SmallVector<StringRef> fields;
    if (recv(socket, &size, sizeof(size), MSG_WAITALL) != sizeof(size))
      return fields;
    message.resize(size);
    if (recv(socket, message.data(), size, MSG_WAITALL) == ssize_t(size))
      StringRef(message).split(fields, '\0', /*MaxSplit=*/4);
    return fields;
  }

  void send(ArrayRef<StringRef> fields) {
    std::string text = llvm::join(fields, StringRef("", 1));
    auto size = uint32_t(text.size());
    out.write(reinterpret_cast<const char *>(&size), sizeof(size)) << text;
  }

  void flush() { out.flush(); }

private:
  int socket;
  llvm::raw_fd_ostream out;
  std::string message;
};

/// The tool's passes and dialects, in a context of their own. The tool's
/// context will not do, because no dialect may be loaded while it runs a pass.
class Agent {
public:
  explicit Agent(MLIRContext &tools)
      : context(tools.getDialectRegistry(), MLIRContext::Threading::DISABLED),
        allowsUnregistered(tools.allowsUnregisteredDialects()) {
    context.printOpOnDiagnostic(false);
    context.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
      if (!firstError.empty() ||
          diagnostic.getSeverity() != DiagnosticSeverity::Error)
        return;
      firstError = StringRef(diagnostic.str()).split('\n').first.str();
      if (auto at = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
          at && form.contains("source"))
        firstError = llvm::formatv("{0}:{1}: {2}", at.getLine(), at.getColumn(),
                                   firstError);
    });
  }

  /// Does the work that each session would otherwise repeat.
  void warmUp(StringRef dialects, StringRef pipelines);

  /// Answers the requests on `socket` until misfold hangs up.
  void serve(int socket);

private:
  /// A pass that makes more changes than this is probably in an endless loop.
  static constexpr size_t maxSnapshots = 2000;
  /// `record` stops watching when its fingerprints have visited this many ops.
  static constexpr size_t maxCost = 100'000;

  LogicalResult runPipeline(StringRef pipeline);
  void foldEachOp(bool isForward);
  void handleAction(function_ref<void()> perform, const tracing::Action &);
  void recordPattern(function_ref<void()> perform, const tracing::Action &);
  void tracePattern(function_ref<void()> perform, const tracing::Action &);
  bool hasChanged() {
    uint64_t now = fingerprintOf(*module.getOperation(), cost);
    return std::exchange(fingerprint, now) != now;
  }
  std::pair<StringRef, std::string> describeModule();
  bool showIfChanged(StringRef pattern, StringRef op);
  std::pair<StringRef, std::string> answer(StringRef pipeline, StringRef text);

  MLIRContext context;
  bool allowsUnregistered;
  /// The pipelines that warmUp() has run. Any other pipeline is built anew for
  /// each request, because a pass may keep state from one module to the next.
  llvm::StringMap<std::unique_ptr<PassManager>> warmPipelines;
  std::optional<Channel> channel;

  // The state of the current request.
  StringRef verb, form;
  ModuleOp module;
  std::string firstError;
  uint64_t fingerprint = 0;
  size_t cost = 0, snapshots = 0;
  /// MLIR 20 has no action for a dialect conversion. So there, any pattern
  /// outside of the greedy driver is taken to be in one.
  static constexpr int baseNesting = LLVM_VERSION_MAJOR < 21 ? 100 : 0;
  /// The number of dialect conversions and patterns that are in progress.
  int nesting = baseNesting;
  /// The op on which a pattern has just failed to match, if any.
  Operation *unmatchedRoot = nullptr;
};
} // namespace

static std::unique_ptr<PassManager>
parsePipeline(StringRef pipeline, MLIRContext &context, std::string &error) {
  llvm::raw_string_ostream errors(error);
  FailureOr<OpPassManager> parsed = parsePassPipeline(pipeline, errors);
  if (failed(parsed))
    return nullptr;
  auto manager = std::make_unique<PassManager>(&context);
  static_cast<OpPassManager &>(*manager) = std::move(*parsed);
  // answer() verifies the IR itself, to tell a pass that declines from a pass
  // that breaks the IR.
  manager->enableVerifier(false);
  return manager;
}

void Agent::warmUp(StringRef dialects, StringRef pipelines) {
  for (StringRef dialect : llvm::split(dialects, '\n'))
    context.getOrLoadDialect(dialect);
  OwningOpRef<ModuleOp> empty = ModuleOp::create(UnknownLoc::get(&context));
  for (StringRef pipeline : llvm::split(pipelines, '\n'))
    if (auto manager = parsePipeline(pipeline, context, firstError))
      if (succeeded(manager->run(*empty)))
        warmPipelines[pipeline] = std::move(manager);
}

LogicalResult Agent::runPipeline(StringRef pipeline) {
  if (auto warm = warmPipelines.find(pipeline); warm != warmPipelines.end())
    return warm->second->run(module);
  auto manager = parsePipeline(pipeline, context, firstError);
  return manager ? manager->run(module) : failure();
}

/// The STATE and TEXT of the module as it is now.
std::pair<StringRef, std::string> Agent::describeModule() {
  firstError.clear();
  if (failed(verifySafely(module)))
    return {"invalid", std::exchange(firstError, "")};
  OpPrintingFlags flags;
  flags.assumeVerified().printLargeElementsAttrWithHex(-1);
  flags.printGenericOpForm(form.contains("generic"));
  flags.enableDebugInfo(form.contains("source"));
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os, OpPrintingFlags(flags).useLocalScope());
  // A local scope is faster, but leaves out the data of resources.
  if (StringRef(text).contains("dense_resource<")) {
    text.clear();
    module->print(os, flags);
  }
  return {"valid", text};
}

/// Sends a snapshot if the IR has changed. Returns false if the IR is invalid.
bool Agent::showIfChanged(StringRef pattern, StringRef op) {
  if (snapshots >= maxSnapshots || !hasChanged())
    return true;
  ++snapshots;
  llvm::SaveAndRestore keepError(firstError);
  auto [state, text] = describeModule();
  channel->send({"snapshot", pattern, op, state, text});
  channel->flush();
  return state == "valid";
}

/// The action has no accessor for its pattern, but prints the pattern's name.
static std::string patternOf(const tracing::Action &action) {
  std::string text;
  llvm::raw_string_ostream os(text);
  action.print(os);
  return StringRef(text).split("pattern: ").second.str();
}

static Operation *rootOf(const tracing::Action &action) {
  return cast<Operation *>(action.getContextIRUnits().front());
}

void Agent::recordPattern(function_ref<void()> perform,
                          const tracing::Action &action) {
  Operation *root = rootOf(action);
  StringRef op = root->getName().getStringRef();
  if (cost > maxCost)
    return perform();
  // Between two ops the driver may have folded, which is no pattern's doing.
  bool isOutermost = nesting == 1;
  if (isOutermost && root != unmatchedRoot)
    hasChanged();
  perform();
  // A dialect conversion defers its changes until it ends, so a fingerprint
  // shows nothing. Its patterns seldom fail, so count every attempt.
  bool hasFired = !isOutermost || hasChanged();
  unmatchedRoot = hasFired ? nullptr : root;
  if (hasFired)
    channel->send({"fired", patternOf(action), op});
}

void Agent::tracePattern(function_ref<void()> perform,
                         const tracing::Action &action) {
  std::string pattern = patternOf(action);
  StringRef op = rootOf(action)->getName().getStringRef();
  // Inside a conversion or another pattern the IR is half rewritten.
  bool isOutermost = nesting == 1;
  if (isOutermost)
    showIfChanged("", "");
  channel->send({"enter", pattern, op});
  channel->flush();
  perform();
  if (isOutermost)
    showIfChanged(pattern, op);
  channel->send({"enter", "", ""});
  channel->flush();
}

void Agent::handleAction(function_ref<void()> perform,
                         const tracing::Action &action) {
  StringRef tag = action.getTag();
  bool isConversion = tag == "apply-conversion";
  bool isGreedy = tag == "GreedyPatternRewriteIteration";
  if (verb == "trace" && (isConversion || isGreedy)) {
    channel->send({"folds"});
    channel->flush();
  }
  if (isGreedy && nesting == baseNesting) {
    llvm::SaveAndRestore outermost(nesting, 0);
    return perform();
  }
  if (!isConversion && tag != "apply-pattern")
    return perform();
  llvm::SaveAndRestore inside(nesting, nesting + 1);
  if (isConversion)
    perform();
  else if (verb == "trace")
    tracePattern(perform, action);
  else
    recordPattern(perform, action);
}

// MLIR has no action for a fold, so `trace` cannot watch one. misfold has the
// folds replayed here instead.
void Agent::foldEachOp(bool isForward) {
  for (size_t before = SIZE_MAX;
       std::exchange(before, snapshots) != snapshots;) {
    // Nested ops come before their parent in both orders, so that erasing an op
    // never erases one that is later in the list.
    SmallVector<Operation *> ops;
    auto collect = [&](Operation *op) { ops.push_back(op); };
    if (isForward)
      module.walk(collect);
    else
      module.walk<WalkOrder::PostOrder, ReverseIterator>(collect);
    for (Operation *op : llvm::drop_end(ops)) {
      StringRef name = op->getName().getStringRef();
      channel->send({"enter", "fold", name});
      channel->flush();
      SmallVector<Value> results;
      if (succeeded(OpBuilder(op).tryFold(op, results)) && !results.empty()) {
        op->replaceAllUsesWith(results);
        op->erase();
      }
      if (!showIfChanged("fold", name))
        return;
    }
  }
}

std::pair<StringRef, std::string> Agent::answer(StringRef pipeline,
                                                StringRef text) {
  firstError.clear();
  cost = snapshots = 0;
  unmatchedRoot = nullptr;
  context.allowUnregisteredDialects(allowsUnregistered ||
                                    form.contains("source"));
  // The module is erased only if it stays valid. Invalid IR may refer to freed
  // values.
  module = parseSourceString<ModuleOp>(text, &context, "<stdin>").release();
  if (!module)
    return {"unreadable", firstError};
  hasChanged();
  uint64_t original = fingerprint;

  if (verb == "record" || verb == "trace")
    context.registerActionHandler(
        [this](function_ref<void()> perform, const tracing::Action &action) {
          handleAction(perform, action);
        });
  if (verb == "record")
    takeEdges();
  LogicalResult result = success();
  if (verb == "fold")
    foldEachOp(pipeline == "forward");
  else
    result = runPipeline(pipeline);
  context.registerActionHandler(nullptr);
  if (verb == "record") {
    std::vector<uint32_t> edges = takeEdges();
    channel->send({"edges", StringRef(reinterpret_cast<char *>(edges.data()),
                                      edges.size() * sizeof(uint32_t))});
  }
  if (failed(result))
    return {"declined", firstError};

  if (verb == "trace")
    showIfChanged("", "");
  hasChanged();
  std::pair<StringRef, std::string> outcome{"unchanged", ""};
  if (fingerprint != original || form.contains("source"))
    outcome = describeModule();
  if (outcome.first != "invalid")
    module.erase();
  return outcome;
}

void Agent::serve(int socket) {
  channel.emplace(socket);
  for (auto request = channel->receive(); request.size() == 5;
       request = channel->receive()) {
    verb = request[0];
    form = request[2];
    // The process dies of SIGPROF when the time is up.
    double seconds = 0;
    request[1].getAsDouble(seconds);
    auto microseconds = int64_t(seconds * 1e6);
    itimerval limit{{}, {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_PROF, &limit, nullptr);
    auto [state, text] = answer(request[3], request[4]);
    channel->send({"end", state, text});
    channel->flush();
  }
}

//===-- The fork server ---------------------------------------------------===//

namespace {
/// The descriptors that misfold sends to ask for a session.
struct SessionFiles {
  /// For the session's messages.
  int socket;
  /// Its standard output and standard error.
  int log;
  /// When misfold shuts this socket down, the server kills the session, and
  /// answers with its status from waitpid().
  int status;
};
} // namespace

static std::optional<SessionFiles> receiveFiles(int control) {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) char space[CMSG_SPACE(sizeof(SessionFiles))];
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  message.msg_control = space;
  message.msg_controllen = sizeof(space);
  if (recvmsg(control, &message, MSG_CMSG_CLOEXEC) != 1 ||
      !CMSG_FIRSTHDR(&message))
    return std::nullopt;
  SessionFiles files{};
  std::memcpy(&files, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof(files));
  return files;
}

static pid_t forkSession(Agent &agent, const SessionFiles &files) {
  pid_t session = fork();
  if (session == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(files.log, STDOUT_FILENO);
    dup2(files.log, STDERR_FILENO);
    agent.serve(files.socket);
    _exit(0);
  }
  close(files.socket);
  close(files.log);
  return session;
}

[[noreturn]] static void runServer(MLIRContext &tools, int control) {
  // LLVM's handler for a crash may hang if the heap is damaged.
  llvm::sys::unregisterHandlers();
  // This tells misfold that a failure from here on is not for lack of an agent.
  llvm::errs() << "misfold-agent: starting\n";
  Agent agent(tools);
  Channel channel(control);
  if (auto warmUp = channel.receive(); warmUp.size() == 2)
    agent.warmUp(warmUp[0], warmUp[1]);
  // The second field is the version of the protocol.
  channel.send({"ready", "1", numCounterRanges ? "edges" : ""});
  channel.flush();

  // The first entry of both lists is for `control`, and the rest for sessions.
  std::vector<pollfd> sockets = {{control, POLLIN, 0}};
  std::vector<pid_t> sessions = {0};
  while (true) {
    if (poll(sockets.data(), sockets.size(), -1) < 0)
      continue;
    for (size_t i = sockets.size() - 1; i > 0; --i) {
      if (sockets[i].revents == 0)
        continue;
      int status = 0;
      kill(sessions[i], SIGKILL);
      waitpid(sessions[i], &status, 0);
      send(sockets[i].fd, &status, sizeof(status), MSG_NOSIGNAL);
      close(sockets[i].fd);
      sockets.erase(sockets.begin() + ptrdiff_t(i));
      sessions.erase(sessions.begin() + ptrdiff_t(i));
    }
    if (sockets.front().revents == 0)
      continue;
    std::optional<SessionFiles> files = receiveFiles(control);
    pid_t session = files ? forkSession(agent, *files) : -1;
    if (session < 0)
      _exit(0);
    sockets.push_back({files->status, POLLIN, 0});
    sessions.push_back(session);
  }
}

namespace {
struct AgentPass : PassWrapper<AgentPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AgentPass)

  StringRef getArgument() const override { return "misfold-agent"; }
  StringRef getDescription() const override { return "Serve misfold"; }
  void runOnOperation() override {
    int control = 0;
    if (!llvm::to_integer(std::getenv("MISFOLD_AGENT"), control))
      return signalPassFailure();
    runServer(getContext(), control);
  }
};
} // namespace

// Without the variable the pass does not exist, so even --help stays the same.
[[gnu::constructor]] static void registerAgent() {
  if (std::getenv("MISFOLD_AGENT"))
    PassRegistration<AgentPass>();
}
