//===- JudgeOptions.cpp - The compiler, targets and passes to test --------===//

#include "campaign/JudgeOptions.h"

#include "compiler/linked/RoundTrip.h"
#include "ir/case/Codegen.h"

#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/Threading.h"

namespace misfold {

unsigned jobsFor(std::optional<unsigned> jobs) {
  return jobs.value_or(llvm::hardware_concurrency().compute_thread_count());
}

std::optional<Toolchain> fallbackFor(const Compiler &compiler,
                                     StringRef passes) {
  Toolchain toolchain = compiler.toolchain();
  auto isForTests = [](const Step &step) {
    return step.name.starts_with("test-") && !mlir::PassInfo::lookup(step.name);
  };
  if (toolchain.isExternal() ||
      llvm::none_of(
          llvm::expectedToOptional(parseRecipe(passes)).value_or(Recipe()),
          isForTests))
    return std::nullopt;
  toolchain.optTool = toolchain.opt();
  return toolchain;
}

Expected<std::unique_ptr<Compiler>> makeCompiler(const JudgeOptions &options) {
  auto compiler = Compiler::create(options.toolchain);
  if (compiler && options.passes)
    if (auto fallback = fallbackFor(**compiler, *options.passes))
      return Compiler::create(*fallback);
  return compiler;
}

/// Whether `passes` name a pass that is neither linked nor in a loaded plugin.
static bool hasUnregisteredPass(StringRef passes) {
  return llvm::any_of(
      llvm::expectedToOptional(parseRecipe(passes)).value_or(Recipe()),
      [](const Step &step) {
        return !mlir::PassInfo::lookup(step.name) &&
               !mlir::PassPipelineInfo::lookup(step.name) &&
               step.name != Codegen::stepName && !isRoundTrip(step);
      });
}

Expected<std::optional<Recipe>>
parsePasses(Compiler &compiler, const std::optional<std::string> &text) {
  if (!text)
    return std::nullopt;
  Expected<Recipe> recipe = compiler.readRecipe(*text);
  if (recipe)
    return *recipe;
  std::string cause = llvm::toString(recipe.takeError());
  return makeError("--passes: " + cause +
                   (hasUnregisteredPass(*text)
                        ? "; for another tool's passes, see --opt-tool"
                        : ""));
}

} // namespace misfold
