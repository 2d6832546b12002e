//===- SelectTargets.cpp - Resolves --target, --device and --tuning -------===//

#include "backends/gpu/Run.h"
#include "campaign/CommandStatus.h"
#include "campaign/JudgeOptions.h"
#include "compiler/tool/Tools.h"
#include "generators/engine/Records.h"
#include "ir/case/CaseFile.h"
#include "ir/case/Codegen.h"
#include "oracles/blame/Blame.h"

namespace misfold {

/// A sum of two vectors, which every working target must get right.
static Case plainestCase(Compiler &compiler) {
  return llvm::cantFail(CaseFile::fromText("plainest", R"(
    func.func @add(%x: tensor<5xi32>) -> tensor<5xi32> {
      %sum = arith.addi %x, %x : tensor<5xi32>
      return %sum : tensor<5xi32>
    }
    func.func @main() -> tensor<5xi32> {
      %x = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
      %sum = call @add(%x) : (tensor<5xi32>) -> tensor<5xi32>
      return %sum : tensor<5xi32>
    })")
                            .parseCase(compiler));
}

/// Judges `plainest` on `target`. Unless it passes, the error blames `flag`.
static Error tryOut(Compiler &compiler, const Target &target,
                    const Case &plainest, StringRef flag) {
  Expected<Judgement> judgement =
      diagnosePatiently({compiler, target}, plainest);
  if (!judgement)
    return judgement.takeError();
  if (judgement->verdict == Verdict::Pass)
    return Error::success();
  return makeError(formatv(
      "{0}: with it, even a sum of two vectors is {1} on {2}: {3}", flag,
      nameOf(judgement->verdict), target.name(), judgement->reason));
}

/// Rejects a tuning that no target's lowering uses, which would silently do
/// nothing, and a tuning with a mistake, which would make every case a finding.
static Error checkTuning(Compiler &compiler, const Targets &targets) {
  Case plainest = plainestCase(compiler);
  plainest.tuning = *targets.tuning;

  // A lowering includes some passes only if the program has ops that need them.
  OwningOpRef<ModuleOp> varied = llvm::cantFail(CaseFile::fromText("varied", R"(
    func.func @sum(%x: vector<2x2xi32>, %y: i32) -> i32 {
      %sum = vector.multi_reduction <add>, %x, %y [0, 1] : vector<2x2xi32> to i32
      return %sum : i32
    })")
                                                    .parse(compiler.context()));

  Recipe unused = plainest.tuning;
  for (const TargetEntry *entry : targets.entries) {
    const Target &target = entry->target;
    Recipe lowering = target.lowering(*varied, plainest.tuning);
    if (target.runsCode() && target.hasStockRunner())
      lowering.push_back({Codegen::stepName.str()});
    auto isLowering = [&](const Step &step) {
      return target.hasSetting(step) ||
             std::ranges::count(lowering, step.name, &Step::name) > 0;
    };
    if (llvm::none_of(plainest.tuning, isLowering))
      continue;
    std::erase_if(unused, isLowering);
    if (!standsAlone(target.project())) {
      if (Error error = tryOut(compiler, target, plainest, "--tuning"))
        return error;
      continue;
    }
    for (const Step &step : plainest.tuning)
      if (unsigned number = 0;
          target.hasSetting(step) && !llvm::to_integer(step.options, number))
        return makeError("--tuning: --" + step.name + " takes a number");
  }
  if (!unused.empty())
    return makeError("--tuning: no lowering of these targets has the pass '" +
                     unused.front().name + "'");
  return Error::success();
}

/// Finds and probes the tools of `target` once, so that workers inherit the
/// result.
static Error prepareTools(Compiler &compiler, const Target &target) {
  std::optional<Project> project = target.project();
  if (!project)
    return Error::success();
  if (Error error = requireInstalled(*project))
    return error;
  if (StringRef name = optToolNameOf(*project);
      !name.empty() && !optToolOf(*project))
    return makeError(findTool(name).front() + " does not act as mlir-opt does");
  // A flag with a mistake in it would make every case unsupported, or a crash.
  const Command &flags = compiler.toolchain().ireeFlags;
  if (project != Project::Iree || flags.empty())
    return Error::success();
  Command command = {"iree-compile", "-", "--compile-to=input"};
  llvm::append_range(command, flags);
  ProgramResult result = runTool(command, "module {}", {});
  return result.status == 0
             ? tryOut(compiler, target, plainestCase(compiler), "--iree-flags")
             : makeError("--iree-flags: " +
                         StringRef(result.errors).split('\n').first);
}

/// Replaces each target that runs PTX by its version for the `wanted` device.
static Error placeOnDevice(Targets &targets, const std::string &wanted) {
  auto runsPtx = [](const TargetEntry *entry) {
    return entry->target.device() != "host";
  };
  if (llvm::none_of(targets.entries, runsPtx))
    return wanted == "auto"
               ? Error::success()
               : makeError("--device is for --target gpu or triton");
  DeviceChoice device = chooseDevice(wanted);
  if (wanted == nameOf(DeviceKind::Cuda) && device.kind != DeviceKind::Cuda)
    return makeError("--device cuda: " + device.obstacle);
  for (const TargetEntry *&entry :
       llvm::make_filter_range(targets.entries, runsPtx)) {
    entry = findTarget(entry->target.name(), device.kind);
    if (!entry->lack.empty())
      printNote("there is no " + entry->lack +
                ", so many gpu cases will be unsupported; see misfold doctor");
  }
  return Error::success();
}

Expected<Targets> selectTargets(Compiler &compiler,
                                const TargetOptions &options,
                                bool (*isDefault)(const TargetEntry &)) {
  Targets targets;
  if (Error error =
          selectRows<TargetEntry>(allTargets(), options.names, "target",
                                  [](auto &row) { return row.target.name(); })
              .moveInto(targets.entries))
    return error;
  if (options.names.empty())
    std::erase_if(targets.entries, [&](auto *row) { return !isDefault(*row); });
  for (const TargetEntry *entry : targets.entries)
    if (Error error = prepareTools(compiler, entry->target))
      return error;
  if (options.tuning) {
    if (Error error =
            compiler.readTuning(*options.tuning).moveInto(targets.tuning))
      return makeError("--tuning: " + llvm::toString(std::move(error)));
    if (Error error = checkTuning(compiler, targets))
      return error;
  }

  if (Error error = placeOnDevice(targets, options.device.value_or("auto")))
    return error;
  return targets;
}

} // namespace misfold
