//===- Triton.cpp - The target that compiles with Triton ------------------===//

#include "backends/Targets.h"
#include "backends/gpu/LazyDevice.h"
#include "backends/gpu/Ptxas.h"
#include "backends/gpu/Run.h"
#include "backends/triton/Pytest.h"
#include "core/Dialects.h"
#include "core/external/Dumps.h"
#include "core/external/Tools.h"

#include <cstring>

using namespace mlir;

namespace misfold {

/// The settings of a tuning: `--triton-num-warps=2`.
static constexpr StringLiteral warpsSetting = "triton-num-warps",
                               archSetting = "triton-arch",
                               fusionSetting = "triton-fp-fusion";

namespace {
struct Compiled {
  std::string ptx;
  std::optional<Failure> failure;
  std::string failingPass;
};

class Triton : public Target, public ForeignCompiler {
public:
  explicit Triton(DeviceKind kind) : kind(kind), opened(kind) {}

private:
  StringRef name() const override { return "triton"; }
  StringRef device() const override { return nameOf(kind); }
  const ForeignCompiler *foreign() const override { return this; }
  double slowness() const override { return 3; }
  const Target *simpler() const override {
    return kind == DeviceKind::Cuda ? &tritonTarget() : &rewriteTarget();
  }
  bool hasStockRunner() const override { return false; }

  /// It has the GPU's quick instructions divide and take exponentials, and
  /// links libdevice with subnormals flushed.
  Profile profile() const override {
    return gpuTarget().profile().join({.contraction = true,
                                       .flushDenormals = true,
                                       .approximateDivision = true,
                                       .coarseMath = true});
  }

  bool hasSetting(const Step &step) const override {
    return llvm::is_contained({warpsSetting, archSetting, fusionSetting},
                              step.name);
  }
  Recipe drawTuning(function_ref<unsigned(unsigned)> below) const override {
    Recipe tuning = {{warpsSetting.str(), std::to_string(1 << below(4))}};
    if (below(3) == 0)
      tuning.push_back({archSetting.str(), "90"});
    return tuning;
  }
  Recipe lowering(ModuleOp, const Recipe &) const override { return {}; }
  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets,
                               const Compiler &) const override;

  std::string failingPass(const Case &testCase,
                          const Compiler &) const override {
    return compile(*testCase.module, testCase.tuning).failingPass;
  }
  std::vector<Snapshot> snapshots(const Case &testCase,
                                  const Compiler &) const override;
  ForeignTest test(const Case &testCase, const Judgement &finding,
                   const Tensors &expected, const Compiler &) const override;
  StringRef testSuffix() const override { return ".py"; }

  const Compiled &compile(ModuleOp module, const Recipe &tuning) const;

  DeviceKind kind;
  mutable LazyDevice opened;
  /// Blame and tests ask again for what has just been compiled.
  mutable std::string lastRequest;
  mutable Compiled last;
};
} // namespace

/// What is no number is left for the driver to reject.
static TritonOptions optionsOf(const Recipe &tuning) {
  TritonOptions options;
  for (const Step &step : tuning) {
    unsigned number = 0;
    llvm::to_integer(step.options, number);
    if (step.name == warpsSetting)
      options.warps = number;
    if (step.name == archSetting)
      options.arch = number;
    if (step.name == fusionSetting)
      options.fusesFloats = number != 0;
  }
  return options;
}

static Command driverCommand(const Recipe &tuning, StringRef last) {
  TritonOptions options = optionsOf(tuning);
  Command command = {tritonDriver.str(),
                     formatv("--num-warps={0}", options.warps),
                     formatv("--arch={0}", options.arch)};
  if (!options.fusesFloats)
    command.emplace_back("--fp-fusion=0");
  command.push_back(last.str());
  return command;
}

static Failure explain(const DumpedRun &run) {
  const ProgramResult &result = run.result;
  StringRef errors = result.errors;
  std::string complaint = errors.contains("error: ")
                              ? result.complaint()
                              : errors.trim().rsplit('\n').second.str();
  if (run.lastPass().empty())
    return {Verdict::Unsupported, "Triton cannot start: " + complaint};
  if (std::optional<Failure> death = result.death())
    return *death;
  // Triton turns an abort in a pass into that pass's failure.
  for (StringRef line : llvm::split(errors, '\n'))
    if (line.contains("Assertion") || line.contains("LLVM ERROR"))
      return {
          Verdict::Crash,
          line.substr(line.contains("Assertion") ? line.find("Assertion") : 0)
              .take_front(300)
              .str()};
  if (StringRef(complaint).starts_with("'") ||
      StringRef(complaint).contains("does not dominate"))
    return {Verdict::InvalidIR, complaint};
  return {Verdict::Unsupported, run.lastPass() + " declined: " + complaint};
}

const Compiled &Triton::compile(ModuleOp module, const Recipe &tuning) const {
  Command command = driverCommand(tuning, "--dump=passes");
  std::string text = printProgram(module);
  std::string request =
      formatv("{0} {1}\n{2}", compilerSeconds(), shellCommand(command), text);
  if (std::exchange(lastRequest, request) == request)
    return last;

  DumpedRun run(command, text, compilerSeconds());
  if (run.result.status != 0)
    return last = {"", explain(run), run.lastPass()};
  StringRef output = run.result.output;
  std::string ptx = output.substr(output.find("// shared bytes: ")).str();
  Expected<std::optional<Failure>> rejection = assemble(
      StringRef(ptx).split("// ptxas: ").second.split('\n').first, ptx);
  if (!rejection)
    llvm::reportFatalUsageError(rejection.takeError());
  return last = {ptx, *rejection};
}

/// The word after `key` in `ptx`.
static StringRef wordAfter(StringRef ptx, StringRef key) {
  return ptx.split(key).second.take_while(
      [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

/// Throws a Fault if the device does.
static Tensors launch(Device &device, DeviceModule &module, StringRef ptx,
                      FunctionOpInterface kernel, const Tensors &inputs) {
  Arena &memory = device.memory();
  memory.releaseAll();
  // Triton appends two pointers to scratch memory, which no kernel here needs.
  std::vector<uint64_t> words(inputs.size() + 2);
  std::vector<char *> buffers(inputs.size());
  for (auto [type, input, word, buffer] :
       llvm::zip(kernel.getArgumentTypes(), inputs, words, buffers)) {
    if (!holdsPointers(type)) {
      word = input.elements.front().toBits(input.type);
      continue;
    }
    size_t size = input.type.byteSize();
    buffer = static_cast<char *>(memory.allocate(size * input.elements.size()));
    if (!buffer)
      throw Fault(Fault::Unsupported, "the buffers do not fit on the device");
    for (auto [i, x] : llvm::enumerate(input.elements)) {
      uint64_t bits = x.toBits(input.type);
      std::memcpy(buffer + i * size, &bits, size);
    }
    word = reinterpret_cast<uint64_t>(buffer);
  }

  std::vector<void *> addresses;
  for (uint64_t &word : words)
    addresses.push_back(&word);
  Launch shape{.arguments = addresses, .storesCopies = true};
  llvm::copy(gridOf(kernel), shape.grid.begin());
  llvm::to_integer(wordAfter(ptx, ".reqntid "), shape.block[0]);
  llvm::to_integer(wordAfter(ptx, "// shared bytes: "), shape.sharedBytes);
  watchDevice(/*isLoading=*/false,
              [&] { module.launch(wordAfter(ptx, ".entry ").str(), shape); });

  Tensors outputs;
  for (auto [number, input, buffer] : llvm::enumerate(inputs, buffers)) {
    if (!buffer)
      continue;
    Tensor &output = outputs.emplace_back(input);
    output.name = formatv("argument {0}", number);
    for (auto [i, x] : llvm::enumerate(output.elements)) {
      uint64_t bits = 0;
      std::memcpy(&bits, buffer + i * input.type.byteSize(),
                  input.type.byteSize());
      x = Element::fromBits(input.type, bits);
    }
  }
  return outputs;
}

static Outcome run(Device &device, const std::string &ptx,
                   FunctionOpInterface kernel, const Tensors &inputs) {
  try {
    std::unique_ptr<DeviceModule> module;
    watchDevice(/*isLoading=*/true, [&] { module = device.load(ptx); });
    return {launch(device, *module, ptx, kernel, inputs), std::nullopt, 1};
  } catch (const Fault &fault) {
    if (fault.kind == Fault::DeviceFailure)
      llvm::reportFatalUsageError(fault.what());
    // Several threads hold each element of a small tile, and one stores it.
    if (StringRef(fault.topic) == topics::globalLoadRace)
      return {{},
              Failure{Verdict::Unsupported,
                      "the emulator cannot order the threads of a kernel that "
                      "stores where it loads"}};
    return {{}, toFailure(fault), 1};
  }
}

std::vector<Outcome> Triton::execute(const Case &source, ModuleOp lowered,
                                     ArrayRef<Tensors> inputSets,
                                     const Compiler &compiler) const {
  if (!isKernel(source.function()))
    return {inputSets.size(),
            {{}, Failure{Verdict::Unsupported, "it is no Triton kernel"}}};
  // The user's passes may have taken it to linalg.
  if (!usesDialect(lowered, "tt"))
    return rewriteTarget().execute(source, lowered, inputSets, compiler);

  const Compiled &compiled = compile(lowered, source.tuning);
  currentStage().enter("compiled-code");
  PhaseScope phase(Phase::Execute);
  std::vector<Outcome> outcomes;
  for (const Tensors &inputs : inputSets)
    outcomes.push_back(compiled.failure ? Outcome{{}, compiled.failure}
                                        : run(opened.get(), compiled.ptx,
                                              source.function(), inputs));
  return outcomes;
}

std::vector<Snapshot> Triton::snapshots(const Case &testCase,
                                        const Compiler &) const {
  std::vector<Snapshot> all =
      DumpedRun(driverCommand(testCase.tuning, "--dump=ir"),
                printProgram(*testCase.module), compilerSeconds())
          .changes();
  auto lowered = llvm::find_if(all, [](const Snapshot &snapshot) {
    return StringRef(snapshot.ir).contains("\"llvm.func\"");
  });
  if (lowered != all.end()) {
    lowered->ir.clear();
    all.erase(std::next(lowered), all.end());
  }
  return all;
}

ForeignTest Triton::test(const Case &testCase, const Judgement &,
                         const Tensors &expected, const Compiler &) const {
  ForeignTest test{
      .body = inOwnSyntax(Project::Triton, printProgram(*testCase.module))};
  const Compiled &compiled = compile(*testCase.module, testCase.tuning);
  bool onlyCompiles = compiled.failure || testCase.inputSets.empty();
  if (!compiled.failingPass.empty())
    test.pipeline = {driverCommand(testCase.tuning, "%s")};
  test.upstream = pytestFor(testCase, test.body, optionsOf(testCase.tuning),
                            onlyCompiles ? nullptr : &expected);
  return test;
}

const Target &tritonTarget(DeviceKind kind) {
  static const Triton emulated(DeviceKind::Emulated), cuda(DeviceKind::Cuda);
  return kind == DeviceKind::Cuda ? cuda : emulated;
}

} // namespace misfold
