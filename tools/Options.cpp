//===- Options.cpp - What the subcommands share ---------------------------===//

#include "tools/Options.h"

#include "core/Worker.h"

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

Expected<std::vector<const TargetEntry *>>
selectTargets(ArrayRef<std::string> names) {
  return selectRows<TargetEntry>(allTargets(), names, "target",
                                 [](auto &row) { return row.target.name(); });
}

Expected<std::optional<Recipe>>
parsePasses(Compiler &compiler, const std::optional<std::string> &text) {
  if (!text)
    return std::nullopt;
  Expected<Recipe> recipe = compiler.readRecipe(*text);
  if (!recipe)
    return makeError("--passes: " + llvm::toString(recipe.takeError()));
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
  if (Error error = selectTargets(options.targets).moveInto(plan.targets))
    return error;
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
