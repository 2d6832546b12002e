//===- IreeCompiler.cpp - iree-compile, behind the Compiler interface -----===//

#include "backends/iree/IreeCompiler.h"

#include "compiler/tool/ProjectTools.h"
#include "compiler/tool/ToolFailure.h"
#include "ir/case/Case.h"
#include "support/io/Files.h"

using namespace mlir;

namespace misfold {

std::optional<std::string> IreeCompiler::readableTextOf(ModuleOp module) const {
  for (bool isGeneric : {false, true})
    if (std::string text = printProgram(module, "", isGeneric);
        opt->reads(text).front())
      return opt->respell(text);
  return std::nullopt;
}

std::string IreeCompiler::textOf(ModuleOp module) const {
  return readableTextOf(module).value_or(printProgram(module));
}

static Command compileCommand(const Command &flags, const Command &more) {
  Command command = {"iree-compile", "-", "--mlir-disable-threading",
                     "--mlir-print-local-scope"};
  llvm::append_range(command, llvm::concat<const std::string>(flags, more));
  return command;
}

/// Errors with which a checking pass of IREE rejects the output of its earlier
/// passes. They are bugs of IREE, and not the program's fault. The topic goes
/// into the signature.
static constexpr struct {
  StringLiteral message, topic;
} brokenInvariants[] = {
    {"restricted to workgroup distributed contexts", "an undistributed write"},
    {" access range [", "an access range"}};

/// Why iree-compile has failed in `run`.
static Failure explain(const DumpedRun &run, const Command &flags,
                       StringRef text) {
  std::string complaint = run.result.complaint();
  std::optional<Failure> death = failureOf(run.result);
  if (run.lastPass().empty() && !(death && death->verdict == Verdict::Crash))
    return {Verdict::Unsupported, "iree-compile rejects it: " + complaint};
  if (death)
    return *death;
  for (auto [message, topic] : brokenInvariants)
    if (StringRef(complaint).contains(message))
      return {Verdict::InvalidIR, complaint, topic.str()};
  // iree-compile exits with 1 both if a pass declines and if a pass breaks the
  // IR, so run it again without the verifier. The exception is a tensor of
  // indices, which IREE does not support, and turns down with a verifier error.
  if ((StringRef(complaint).starts_with("'") ||
       StringRef(complaint).contains("does not dominate")) &&
      !StringRef(complaint).contains("index types must not cross")) {
    ProgramResult unverified =
        runTool(compileCommand(flags, {"--verify=false", "-o", "/dev/null"}),
                text, {driverSeconds()});
    if (unverified.status != 1 || unverified.complaint() != complaint)
      return invalidIR(complaint);
  }
  return passDeclined(run.lastPass(), complaint);
}

Compiled IreeCompiler::runDriver(const Step &step, ModuleOp module) const {
  auto file = TemporaryFile::create("");
  if (!file)
    llvm::reportFatalUsageError(file.takeError());
  Command flags = splitCommand(step.options);
  std::string text = textOf(module);
  // The dumps have no regions, and only serve to name the pass that fails.
  DumpedRun run(compileCommand(flags, {"--mlir-print-ir-before-all",
                                       "--mlir-print-skip-regions",
                                       "--mlir-print-assume-verified", "-o",
                                       (*file)->path().str()}),
                text, driverSeconds());
  if (run.result.status == 0)
    return {(*file)->read()};
  Failure failure = explain(run, flags, text);
  failure.pass = run.lastPass();
  return {"", failure};
}

std::vector<IrDump> IreeCompiler::dumpPasses(const Step &step,
                                             ModuleOp module) const {
  // Hoisting would move work into initializers, which the evaluator cannot run.
  std::vector<IrDump> dumps =
      DumpedRun(
          compileCommand(splitCommand(step.options),
                         {"--iree-opt-const-expr-hoisting=false",
                          "--compile-to=dispatch-creation",
                          "--mlir-print-ir-before-all",
                          "--mlir-print-ir-module-scope",
                          "--mlir-print-elementsattrs-with-hex-if-larger=-1",
                          "--mlir-print-op-generic", "-o", "/dev/null"}),
          textOf(module), driverSeconds())
          .changes();
  for (IrDump &dump : dumps)
    dump.ir = opt->respellForLinked(std::move(dump.ir));
  dumps.push_back(
      {step.name == "iree-cpu" ? "iree-flow" : "iree-flow-for-vmvx"});
  return dumps;
}

// IREE wraps each public function in one that takes and returns opaque buffer
// views. This gives those values the types of the tensors in them.
void IreeCompiler::restoreSignatures(ModuleOp dump, ModuleOp original) const {
  auto restore = [](ValueRange values, ArrayRef<Type> types) {
    for (auto [value, type] : llvm::zip(values, types))
      if (isa<OpaqueType>(value.getType()))
        Value(value).setType(type);
  };
  for (auto before : original.getOps<FunctionOpInterface>()) {
    auto wrapper = dump.lookupSymbol<FunctionOpInterface>(before.getName());
    if (!wrapper || !wrapper.getFunctionBody().hasOneBlock() ||
        wrapper.getNumArguments() != before.getNumArguments() ||
        wrapper.getNumResults() != before.getNumResults())
      continue;
    Operation &exit = wrapper.front().back();
    restore(wrapper.getArguments(), before.getArgumentTypes());
    restore(exit.getOperands(), before.getResultTypes());
    wrapper.setType(FunctionType::get(dump.getContext(),
                                      wrapper.front().getArgumentTypes(),
                                      exit.getOperandTypes()));
  }
}

} // namespace misfold
