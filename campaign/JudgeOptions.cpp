//===- JudgeOptions.cpp - The compiler, targets and passes to test --------===//

#include "campaign/JudgeOptions.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/Threading.h"

namespace misfold {

unsigned jobsFor(std::optional<unsigned> jobs) {
  return jobs.value_or(llvm::hardware_concurrency().compute_thread_count());
}

std::optional<Toolchain> fallbackFor(const CompilerSet &compilers,
                                     StringRef passes) {
  Toolchain toolchain = compilers.toolchain();
  auto isForTests = [](const Step &step) {
    return step.name.starts_with("test-") && !mlir::PassInfo::lookup(step.name);
  };
  if (toolchain.namesTool() ||
      llvm::none_of(
          llvm::expectedToOptional(parseRecipe(passes)).value_or(Recipe()),
          isForTests))
    return std::nullopt;
  toolchain.optTool = toolchain.opt();
  return toolchain;
}

Expected<std::unique_ptr<CompilerSet>>
makeCompiler(const JudgeOptions &options) {
  auto compilers = CompilerSet::create(options.toolchain);
  if (compilers && options.passes)
    if (auto fallback = fallbackFor(**compilers, *options.passes))
      return CompilerSet::create(*fallback);
  return compilers;
}

Expected<std::optional<Recipe>>
parsePasses(CompilerSet &compilers, const std::optional<std::string> &text) {
  if (!text)
    return std::nullopt;
  Expected<Recipe> recipe = compilers.readRecipe(*text);
  if (recipe)
    return *recipe;
  const char *hint = recipe.errorIsA<UnknownPass>()
                         ? "; for another tool's passes, see --opt-tool"
                         : "";
  return makeError("--passes: " + llvm::toString(recipe.takeError()) + hint);
}

} // namespace misfold
