//===- Commands.cpp - How each kind of tool transforms the test file ------===//

#include "ir/runlines/DataFlow.h"

namespace misfold::lit {

static bool isFlag(const Word &word) {
  return word.text.size() > 1 && word.text.starts_with('-');
}

VersionSet ScriptSimulator::followOpt(const Invocation &tool,
                                      const VersionSet &input, bool hasInput) {
  OptArguments arguments = readOptArguments(tool.arguments, paths);
  // Find the input that holds a version of the test file. `others` collects the
  // remaining positional arguments.
  VersionSet source;
  std::vector<Word> others;
  for (const Word &word : arguments.inputs) {
    VersionSet content = word.text == "-" ? input : read(word.text);
    if (source.empty() && !content.empty())
      source = std::move(content);
    else if (word.text != "-")
      others.push_back(word);
  }
  if (source.empty())
    source = input;

  std::string obstacle;
  if (source.empty()) {
    // Clear the output file first, so that readMentioned() does not mistake its
    // old content for an input.
    if (arguments.output)
      write(arguments.output->text, {});
    source = readMentioned(tool.arguments);
    const Word &suspect = others.empty() ? tool.program : others.front();
    bool namesOtherFile =
        hasInput || !llvm::all_of(others, [&](const Word &word) {
          return mayExpandToTestFile(word);
        });
    if (!source.empty())
      obstacle = "gets the test file in a flag, and not as its input";
    else if (!namesOtherFile && mayExpandToTestFile(suspect))
      obstacle = "may read the file through " + describeUnknown(suspect, paths);
  } else if (!others.empty()) {
    std::string unknown = describeUnknown(others.front(), paths);
    obstacle = unknown.empty()
                   ? "has the word " + quoted(others.front().text) +
                         ", which is neither a flag nor the test file"
                   : "has " + unknown + " among its flags";
  } else {
    obstacle = arguments.obstacle;
  }

  std::string program = quoted(tool.program.text);
  VersionSet output;
  if (tool.isMeantToFail) {
    versions.markConsumed(source);
  } else if (!obstacle.empty()) {
    reportObstacle(program + " " + obstacle);
    versions.markConsumed(source);
    output = versions.deriveOpaque(source,
                                   "comes from line " + std::to_string(line) +
                                       ", which cannot be followed",
                                   /*isOptimized=*/true);
  } else {
    output = versions.applyOpt(source, arguments, line);
    if (std::string how = versions.findObstacle(source); !how.empty()) {
      reportObstacle("the input of " + program + " " + how);
      output.merge(versions.deriveOpaque(source, how, /*isOptimized=*/true));
    }
  }

  // The tool's logs and crash reproducers may hold the IR from any point in the
  // pipeline, so the passes behind them are unknown.
  VersionSet log =
      versions.deriveOpaque(output, "is a log or a reproducer of " + program);
  bool writesFile = arguments.output && arguments.output->text != "-";
  if (writesFile)
    write(arguments.output->text, output);
  writeSideFiles(tool.arguments, log);
  return writesFile ? log : output;
}

VersionSet ScriptSimulator::followFileCommand(const Invocation &tool,
                                              const VersionSet &input) {
  std::vector<Word> operands;
  bool hasFlags = false, appends = false;
  for (const Word &word : tool.arguments) {
    hasFlags |= isFlag(word);
    appends |= word.text == "-a" || word.text == "--append";
    if (!isFlag(word))
      operands.push_back(word);
  }

  if (tool.name == "cat") {
    SmallVector<VersionSet> parts;
    for (const Word &operand : operands)
      parts.push_back(operand.text == "-" ? input : readSource(operand));
    VersionSet output = parts.empty() ? input : concatenate(parts);
    if (!hasFlags)
      return output;
    versions.markConsumed(output);
    return versions.deriveOpaque(output, "went through 'cat' with flags");
  }
  if (tool.name == "tee") {
    for (const Word &operand : operands)
      write(operand.text, input, appends);
    return input;
  }
  if (operands.empty())
    return {};
  if (tool.name == "cd") {
    files.changeFolder(operands.front().text);
    return {};
  }

  std::string target = operands.back().text;
  if (tool.name != "rm")
    operands.pop_back();
  for (const Word &operand : operands) {
    VersionSet content = readSource(operand);
    if (tool.name != "cp")
      files.remove(operand.text);
    if (tool.name == "rm")
      continue;
    // The target may be a file or a folder, so record the write under both
    // readings.
    write(target, content);
    std::string path = paths.expand(operand.text).text;
    write(target + "/" + path.substr(path.rfind('/') + 1), content);
  }
  return {};
}

/// For a command that does not name the test file: returns a word that may
/// expand to it, or null. A project's lit configuration can put `%s` inside any
/// substitution.
const Word *
ScriptSimulator::findIndirectTestFile(const Invocation &tool) const {
  const Word *suspect =
      mayExpandToTestFile(tool.program) ? &tool.program : nullptr;
  for (const Word &word : tool.arguments) {
    // A lone "=" means that this line is really IR, such as "%a = ..." after a
    // FileCheck prefix that ends in RUN. For the same reason, only `%{name}` is
    // suspected as an argument, and not a bare `%name`.
    if (word.text == "=")
      return nullptr;
    if (isFlag(word))
      continue;
    if (!mayExpandToTestFile(word) && StringRef(word.text).contains('/'))
      return nullptr;
    if (!suspect && word.text.starts_with("%{") && mayExpandToTestFile(word))
      suspect = &word;
  }
  return suspect;
}

VersionSet ScriptSimulator::followOther(const Invocation &tool,
                                        ArrayRef<Word> words,
                                        VersionSet input) {
  std::string program = quoted(tool.program.text);
  ArrayRef<Word> arguments = tool.arguments;
  const Word *outputFlag = llvm::find_if(
      arguments, [](const Word &word) { return word.text == "-o"; });
  bool writesFile = tool.kind != ToolKind::Harmless &&
                    !StringRef(tool.name).ends_with("grep") &&
                    arguments.end() - outputFlag > 1;

  for (const Word &word : words)
    if (!writesFile || &word != outputFlag + 1)
      input.merge(readMentioned(word));
  versions.markConsumed(input);

  bool mayCompile =
      tool.kind == ToolKind::Unknown ||
      (tool.kind == ToolKind::Backend && !versions.areOptimized(input));
  if (mayCompile && !tool.isMeantToFail) {
    if (!input.empty())
      reportObstacle(
          program + " reads " +
          (input.contains(0) ? "the file" : "text derived from the file") +
          ", and is not an opt tool");
    else if (const Word *word = findIndirectTestFile(tool))
      reportObstacle(program + " may compile the file through " +
                     describeUnknown(*word, paths));
  }

  VersionSet output = versions.deriveOpaque(input, "went through " + program);
  if (tool.kind == ToolKind::Harmless)
    return output;
  if (writesFile)
    write(outputFlag[1].text, output);
  // `split-file` writes into the folder in its last argument, even if the
  // script has used that path before. `sed -i` rewrites its input files.
  if (tool.name == "split-file" && !arguments.empty())
    write(arguments.back().text, output);
  if (tool.name == "sed" && llvm::any_of(arguments, [](const Word &word) {
        return word.text.starts_with("-i") ||
               word.text.starts_with("--in-place");
      }))
    for (const Word &word : arguments)
      if (files.find(word.text))
        write(word.text, output);
  writeSideFiles(arguments, output);
  return output;
}

} // namespace misfold::lit
