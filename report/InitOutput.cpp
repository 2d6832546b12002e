//===- InitOutput.cpp - The file and the summary of misfold init ----------===//

#include "report/InitOutput.h"

#include "support/io/Terminal.h"

#include <filesystem>

namespace misfold {

/// A JSON string is a TOML string too.
static std::string tomlString(StringRef text) {
  return formatv("{0}", jsonText(text));
}

std::string configFor(const Survey &survey, StringRef folder) {
  // Symbolic links are kept, because a link such as bazel-bin outlives its
  // target.
  auto relative = [&](StringRef path) {
    namespace fs = std::filesystem;
    return fs::absolute(path.str())
        .lexically_normal()
        .lexically_proximate(fs::absolute(folder.empty() ? "." : folder.str())
                                 .lexically_normal())
        .string();
  };
  std::string tool = relative(survey.compiler.program), text;
  llvm::raw_string_ostream os(text);
  os << "# Read by `misfold fuzz` and `misfold nightly` in this folder, and by "
        "other\n# commands with `--config`. Each key is named after a flag.\n\n"
     << "opt-tool = "
     // A name with no slash would be looked up on PATH.
     << tomlString(StringRef(tool).contains('/') ? tool : "./" + tool) << "\n\n"
     << "# Your ops are learned from these tests, and their functions are "
        "mutated.\n"
     << "corpus = [";
  llvm::interleaveComma(survey.corpora, os, [&](StringRef path) {
    os << tomlString(relative(path));
  });
  os << "]\n\n"
     << "# These are mixed into random recipes. Each must keep the meaning of "
        "any valid\n# program, so remove those that do not.\n"
     << "mix-passes = [\n";
  for (const Step &step : survey.testedPasses)
    os << "  " << tomlString(toString({step})) << ",\n";
  for (const std::string &name : survey.untestedPasses)
    os << "  # " << tomlString("--" + name) << ",\n";
  os << "]\n\n"
     << "# The meaning of your ops. The reference passes are trusted; with "
        "definitions,\n# they are judged too.\n"
     << (survey.lowering.empty()
             ? "# reference-passes = \"--my-lowering\""
             : "reference-passes = " + tomlString(toString(survey.lowering)))
     << "\n# definitions = [\"definitions.mlir\"]\n\n"
     << "# For passes that may change where a float overflows or underflows.\n"
     << "# allow-overflow = true\n";
  return text;
}

void printSummary(raw_ostream &os, const Survey &survey, StringRef path) {
  auto row = [&](StringRef label, const Twine &text) {
    os << formatv("{0,-8}", label) << printable(text.str()) << "\n";
  };
  const CompilerDescription &compiler = survey.compiler;
  row("tool", survey.tool + (compiler.reportsEdges
                                 ? ", with the agent and edge coverage"
                             : compiler.hasAgent ? ", with the agent"
                                                 : ", without the agent"));
  if (!compiler.hasAgent)
    row("",
        "for speed and finer blame, add it in CMake: misfold_add_agent(TOOL)");
  row("tests", llvm::join(survey.corpora, ", "));
  std::vector<std::string> names;
  for (const Step &step : survey.testedPasses)
    if (!llvm::is_contained(names, step.name))
      names.push_back(step.name);
  row("passes",
      names.empty() ? "none of your own is on a RUN line" : listBriefly(names));
  if (!survey.untestedPasses.empty())
    row("", "left out, as test passes or because no test runs them: " +
                listBriefly(survey.untestedPasses));

  if (survey.loweredOps.empty() && survey.opsWithoutMeaning.empty())
    row("ops", "the evaluator knows every op in the tests");
  if (!survey.loweredOps.empty()) {
    row("ops", "no definition yet: " + llvm::join(survey.loweredOps, ", "));
    row("", toString(survey.lowering) +
                " lowers them, and is trusted as their meaning; see "
                "--definitions");
  }
  if (!survey.opsWithoutMeaning.empty()) {
    row(survey.loweredOps.empty() ? "ops" : "",
        "no meaning yet: " + llvm::join(survey.opsWithoutMeaning, ", "));
    row("", "only crashes and invalid IR are found in programs with them; see "
            "--reference-passes and --definitions");
  }
  os << "\nwrote " << printable(path) << "; next: misfold fuzz --time 60s"
     << (path == "misfold.toml"
             ? ""
             : " " + printable(shellCommand("--config=" + path.str())))
     << "\n";
}

} // namespace misfold
