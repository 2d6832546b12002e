//===- DataFlow.h - Following the test file through its script ------------===//

#ifndef MISFOLD_IR_RUNLINES_DATAFLOW_H
#define MISFOLD_IR_RUNLINES_DATAFLOW_H

#include "ir/runlines/Script.h"
#include "ir/runlines/Versions.h"

namespace misfold::lit {

/// Steps through commands as a shell would, with versions in place of data.
/// Each `follow` method returns what the command prints. `hasInput` says that
/// its standard input is a pipe or a file, whether or not that holds a version.
class Follower {
public:
  Follower(StringRef path, StringRef ownTool)
      : paths(path), ownTool(ownTool), files(paths) {}
  Follower(const Follower &) = delete;

  /// The result is that of readRunLines().
  std::vector<RunLine> followScript(ArrayRef<ScriptLine> script);

private:
  void followLine(StringRef text);
  Content followList(ArrayRef<Pipeline> list, const Content &input,
                     bool hasInput);
  Content followCommand(const ShellCommand &command, Content input,
                        bool hasInput);

  // What each kind of tool does, in Commands.cpp.
  Content followOpt(const Invocation &tool, const Content &input,
                    bool hasInput);
  Content followFileCommand(const Invocation &tool, const Content &input);
  Content followOther(const Invocation &tool, ArrayRef<Word> words,
                      Content input);
  const Word *findHiddenFile(const Invocation &tool) const;

  Content read(StringRef word);
  Content readSource(const Word &word);
  Content readMentioned(ArrayRef<Word> words);
  Content concatenate(ArrayRef<Content> parts);
  void write(StringRef word, const Content &content, bool appends = false);
  void writeSideFiles(ArrayRef<Word> words, const Content &content);
  bool mayHideFile(const Word &word) const;

  /// The first obstacle of a line is the cause of any others.
  void report(const std::string &obstacle) {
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
