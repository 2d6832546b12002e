//===- Survey.h - What misfold init learns about a project ----------------===//

#ifndef MISFOLD_CAMPAIGN_INIT_SURVEY_H
#define MISFOLD_CAMPAIGN_INIT_SURVEY_H

#include "campaign/fuzz/Corpus.h"

namespace misfold {

struct InitOptions {
  /// The project's build folder.
  std::string build = "build";
  /// `--opt-tool` and `--corpus`, if they are not to be searched for.
  std::string optTool;
  std::vector<std::string> corpora;
  std::string output = "misfold.toml";
};

struct Survey {
  std::string tool;
  CompilerDescription compiler;
  std::vector<std::string> corpora;
  /// The tool's own passes on the tests' RUN lines, and its other own passes.
  Recipe testedPasses;
  std::vector<std::string> untestedPasses;
  /// Passes that lower some of the user's ops to upstream ops.
  Recipe lowering;
  /// The user's ops that the evaluator does not know: those that `lowering`
  /// lowers, and the rest.
  std::vector<std::string> loweredOps, opsWithoutMeaning;
};

/// Finds the project's tests and its `opt` tool, and tries the tool on them.
Expected<Survey> surveyProject(const InitOptions &options);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_INIT_SURVEY_H
