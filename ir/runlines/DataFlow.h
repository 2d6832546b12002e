//===- DataFlow.h - Trace the test file through the RUN commands ----------===//

#ifndef MISFOLD_IR_RUNLINES_DATAFLOW_H
#define MISFOLD_IR_RUNLINES_DATAFLOW_H

#include "ir/runlines/Script.h"
#include "ir/runlines/Versions.h"

namespace misfold::lit {

/// Steps through a test's commands as a shell would, but runs nothing. Instead
/// of data, pipes and files hold versions: the test file, and texts derived
/// from it by known passes or in an unknown way. An obstacle is a reason why a
/// command's effect on the test file cannot be determined.
///
/// Each `follow` method that returns a VersionSet returns what the command
/// prints. `hasInput` says whether its standard input is a pipe or a file, even
/// one that holds no version.
class ScriptSimulator {
public:
  ScriptSimulator(StringRef path, StringRef ownTool)
      : paths(path), ownTool(ownTool), files(paths) {}
  ScriptSimulator(const ScriptSimulator &) = delete;

  /// Returns the opt pipelines and obstacles of `script`, as readRunLines()
  /// does.
  std::vector<RunLine> followScript(ArrayRef<ScriptLine> script);

private:
  void followLine(StringRef text);
  VersionSet followList(ArrayRef<Pipeline> list, const VersionSet &input,
                        bool hasInput);
  VersionSet followCommand(const ShellCommand &command, VersionSet input,
                           bool hasInput);

  // These model each kind of tool, and are defined in Commands.cpp.
  VersionSet followOpt(const Invocation &tool, const VersionSet &input,
                       bool hasInput);
  VersionSet followFileCommand(const Invocation &tool, const VersionSet &input);
  VersionSet followOther(const Invocation &tool, ArrayRef<Word> words,
                         VersionSet input);
  const Word *findIndirectTestFile(const Invocation &tool) const;

  VersionSet read(StringRef word);
  VersionSet readSource(const Word &word);
  VersionSet readMentioned(ArrayRef<Word> words);
  VersionSet concatenate(ArrayRef<VersionSet> parts);
  void write(StringRef word, const VersionSet &content, bool appends = false);
  void writeSideFiles(ArrayRef<Word> words, const VersionSet &content);
  bool mayExpandToTestFile(const Word &word) const;

  /// Records an obstacle for the current line. Only the first is kept, since
  /// later ones follow from it.
  void reportObstacle(const std::string &obstacle) {
    obstacles.emplace(line, obstacle);
  }
  bool isOverLimit();

  TestPaths paths;
  StringRef ownTool;
  FileTable files;
  Versions versions;
  std::map<int, std::string> obstacles;
  int line = 0;
  size_t lookups = 0;
  bool wasOverLimit = false;
};

} // namespace misfold::lit

#endif // MISFOLD_IR_RUNLINES_DATAFLOW_H
