//===- StablehloPasses.cpp - StableHLO's passes, as jaxlib has them -------===//

#include "backends/xla/StablehloPasses.h"

#include "compiler/tool/ProjectTools.h"
#include "compiler/tool/ToolFailure.h"
#include "ir/case/CaseFile.h"

namespace misfold {

StablehloPasses::StablehloPasses(const Project &project)
    : description{.title = titleOf(project),
                  .program = stablehloTool.name.str()} {}

static ProgramResult runStablehloTool(Command flags, StringRef text) {
  flags.insert(flags.begin(), stablehloTool.name.str());
  return runTool(flags, text, {driverSeconds()});
}

std::optional<Failure> StablehloPasses::run(const Step &step, ModuleOp module) {
  std::string text = printProgram(module);
  Command flags = {"--pass-pipeline=" + toPipeline({step}),
                   "--mlir-print-op-generic"};
  ProgramResult result = runStablehloTool(flags, text);
  if (std::optional<Failure> death = failureOf(result))
    return death;
  if (result.status != 0) {
    // If the pass succeeds with the verifier off, it has left invalid IR.
    flags.emplace_back("--verify-each=false");
    return runStablehloTool(flags, text).status == 0
               ? invalidIR(result.complaint())
               : passDeclined(step.name, result.complaint());
  }
  Expected<OwningOpRef<ModuleOp>> parsed =
      CaseFile::fromText("output", result.output).parse(*module.getContext());
  if (!parsed)
    return Failure{Verdict::Unsupported,
                   "misfold cannot read what " + description.title +
                       " prints: " + llvm::toString(parsed.takeError())};
  // The lowering succeeds even if it has no pattern for an op.
  StringRef left;
  (*parsed)->walk([&](Operation *op) {
    if (step.name.starts_with(legalizeToLinalg) &&
        projectOfOp(op->getName().getStringRef()))
      left = op->getName().getStringRef();
  });
  if (!left.empty())
    return passDeclined(step.name, "it leaves " + left.str());
  module.getBodyRegion().takeBody((*parsed)->getBodyRegion());
  return std::nullopt;
}

Expected<std::string> StablehloPasses::translate(StringRef text, bool) const {
  ProgramResult result = runStablehloTool(
      {"--mlir-print-op-generic", "--mlir-print-debuginfo"}, text);
  if (result.status == 0)
    return result.output;
  if (std::optional<Failure> death = failureOf(result))
    return makeError("1:1: " + description.title + " " + death->reason);
  StringRef place = StringRef(result.errors).split(" error: ").first;
  return makeError((place.consume_front("<stdin>:") ? place : "1:1:") + " " +
                   result.complaint());
}

std::optional<std::string> StablehloPasses::reprint(StringRef text) const {
  ProgramResult result = runStablehloTool({}, text);
  return result.status == 0 ? std::optional(result.output) : std::nullopt;
}

} // namespace misfold
