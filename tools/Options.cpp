//===- Options.cpp - What the subcommands share ---------------------------===//

#include "tools/Options.h"
#include "backends/gpu/Run.h"

#include "core/Worker.h"
#include "oracles/blame/Blame.h"

#include <random>

namespace misfold {

Exit fail(Exit status, const Twine &message) {
  std::string line = message.str();
  std::ranges::replace(line, '\n', ' ');
  llvm::errs() << "misfold: error: " << line << "\n";
  return status;
}

Expected<double> parseDuration(StringRef text) {
  StringRef number = text;
  double unit = number.consume_back("h")   ? 3600
                : number.consume_back("m") ? 60
                                           : 1;
  if (unit == 1)
    number.consume_back("s");
  double count = 0;
  if (number.getAsDouble(count) || !(count > 0 && count * unit < 1e9))
    return makeError("expected a time such as 60s, 10m or 2h, not '" + text +
                     "'");
  return count * unit;
}

/// The rows of `table` that `names` lists, or all if it is empty.
template <typename Row>
static Expected<std::vector<const Row *>>
selectRows(ArrayRef<Row> table, ArrayRef<std::string> names, StringRef kind,
           function_ref<StringRef(const Row &)> nameOf) {
  auto allNames = llvm::map_to_vector(table, nameOf);
  for (const std::string &name : names)
    if (!llvm::is_contained(allNames, name))
      return makeError("unknown " + kind + " '" + name + "'; choose from " +
                       llvm::join(allNames, ", "));
  std::vector<const Row *> rows;
  for (const Row &row : table)
    if (names.empty() || llvm::is_contained(names, nameOf(row)))
      rows.push_back(&row);
  return rows;
}

/// A tuning that no lowering takes would silently do nothing, and one with a
/// mistake in it would make a finding of every case.
static Error checkTuning(Compiler &compiler, const Targets &targets) {
  Case plainest = llvm::cantFail(CaseFile::fromText("plainest", R"(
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
  plainest.tuning = *targets.tuning;

  Recipe unused = plainest.tuning;
  for (const TargetEntry *entry : targets.entries) {
    Recipe lowering = entry->target.lowering(*plainest.module, plainest.tuning);
    auto isLowering = [&](const Step &step) {
      return std::ranges::count(lowering, step.name, &Step::name) > 0;
    };
    if (llvm::none_of(plainest.tuning, isLowering))
      continue;
    std::erase_if(unused, isLowering);
    Expected<Judgement> judgement =
        diagnosePatiently({compiler, entry->target}, plainest);
    if (!judgement)
      return judgement.takeError();
    if (judgement->verdict != Verdict::Pass)
      return makeError(formatv(
          "--tuning: with it, even a sum of two vectors is {0} on {1}: {2}",
          nameOf(judgement->verdict), entry->target.name(), judgement->reason));
  }
  if (!unused.empty())
    return makeError("--tuning: no lowering of these targets has the pass '" +
                     unused.front().name + "'");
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
  if (Error error = parsePasses(compiler, options.tuning, "--tuning")
                        .moveInto(targets.tuning))
    return error;
  if (targets.tuning)
    if (Error error = checkTuning(compiler, targets))
      return error;

  std::string wanted = options.device.value_or("auto");
  auto gpu = llvm::find(targets.entries, findTarget(gpuTarget().name()));
  if (gpu == targets.entries.end())
    return wanted == "auto" ? Expected<Targets>(targets)
                            : makeError("--device is for --target gpu");
  DeviceChoice device = chooseDevice(wanted);
  if (wanted == nameOf(DeviceKind::Cuda) && device.kind != DeviceKind::Cuda)
    return makeError("--device cuda: " + device.obstacle);
  *gpu = findTarget(gpuTarget().name(), device.kind);
  if (!(*gpu)->lack.empty())
    llvm::errs()
        << "misfold: note: there is no " << (*gpu)->lack
        << ", so many gpu cases will be unsupported; see misfold doctor\n";
  return targets;
}

Expected<std::optional<Recipe>>
parsePasses(Compiler &compiler, const std::optional<std::string> &text,
            StringRef flag) {
  if (!text)
    return std::nullopt;
  Expected<Recipe> recipe = compiler.readRecipe(*text);
  if (!recipe)
    return makeError(flag + ": " + llvm::toString(recipe.takeError()));
  return *recipe;
}

Expected<Plan> makePlan(Compiler &compiler, const PlanOptions &options) {
  Plan plan{.seed = options.seed ? *options.seed : std::random_device()(),
            .allowances = options.allowances};
  if (Error error =
          selectRows<Family>(allFamilies(), options.families, "family",
                             [](auto &row) { return row.name; })
              .moveInto(plan.families))
    return error;
  Expected<Targets> targets =
      selectTargets(compiler, options.targets, [](const TargetEntry &entry) {
        return entry.lack.empty();
      });
  if (!targets)
    return targets.takeError();
  plan.targets = targets->entries;
  plan.tuning = targets->tuning;
  if (Error error = parsePasses(compiler, options.passes).moveInto(plan.passes))
    return error;
  return plan;
}

std::variant<json::Value, Refusal>
withFile(StringRef path,
         function_ref<Expected<json::Value>(const CaseFile &)> job) {
  Expected<CaseFile> file = CaseFile::read(path);
  if (!file)
    return Refusal{Exit::BadInput, llvm::toString(file.takeError())};

  // The reply is the result in an array, or else an error message.
  Reply reply = runIsolated(/*timeLimit=*/0, [&]() -> json::Value {
    Expected<json::Value> result = job(*file);
    if (!result)
      return jsonText(llvm::toString(result.takeError()));
    json::Array wrapped;
    wrapped.push_back(std::move(*result));
    return wrapped;
  });
  if (const auto *death = std::get_if<Death>(&reply)) {
    if (death->phase == Phase::Read)
      return Refusal{Exit::BadInput, path.str() +
                                         ": MLIR's parser or verifier " +
                                         death->description};
    return Refusal{Exit::HarnessFailed,
                   path.str() + ": misfold " + death->description};
  }
  json::Value &value = std::get<json::Value>(reply);
  if (std::optional<StringRef> message = value.getAsString())
    return Refusal{Exit::BadInput, message->str()};
  return std::move(value.getAsArray()->front());
}

void printJSON(const json::Value &value) {
  llvm::outs() << formatv("{0:2}\n", value);
}

} // namespace misfold
