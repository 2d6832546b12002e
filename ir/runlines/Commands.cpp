//===- Commands.cpp - What each kind of tool does with the test file ------===//

#include "ir/runlines/DataFlow.h"

namespace misfold::lit {

static bool isFlag(const Word &word) {
  return word.text.size() > 1 && word.text.starts_with('-');
}

Content Follower::followOpt(const Invocation &tool, const Content &input,
                            bool hasInput) {
  OptArguments arguments = readOptArguments(tool.arguments, paths);
  // `others` are the input words that do not hold the file.
  Content source;
  std::vector<Word> others;
  for (const Word &word : arguments.inputs) {
    Content content = word.text == "-" ? input : read(word.text);
    if (source.empty() && !content.empty())
      source = std::move(content);
    else if (word.text != "-")
      others.push_back(word);
  }
  if (source.empty())
    source = input;

  std::string obstacle;
  if (source.empty()) {
    // The old content of the output file is no input.
    if (arguments.output)
      write(arguments.output->text, {});
    source = readMentioned(tool.arguments);
    const Word &suspect = others.empty() ? tool.program : others.front();
    bool namesOtherFile =
        hasInput || !llvm::all_of(others, [&](const Word &word) {
          return mayHideFile(word);
        });
    if (!source.empty())
      obstacle = "gets the file in a flag, and not as its input";
    else if (!namesOtherFile && mayHideFile(suspect))
      obstacle = "may read the file through " + describeUnknown(suspect, paths);
  } else if (!others.empty()) {
    std::string unknown = describeUnknown(others.front(), paths);
    obstacle = unknown.empty() ? "has the word " + quoted(others.front().text) +
                                     ", which is neither a flag nor the file"
                               : "has " + unknown + " among its flags";
  } else {
    obstacle = arguments.obstacle;
  }

  std::string program = quoted(tool.program.text);
  Content output;
  if (tool.isMeantToFail) {
    versions.consume(source);
  } else if (!obstacle.empty()) {
    report(program + " " + obstacle);
    versions.consume(source);
    output = versions.obscure(source,
                              "comes from line " + std::to_string(line) +
                                  ", which cannot be followed",
                              /*isOptimized=*/true);
  } else {
    output = versions.optimize(source, arguments, line);
    if (std::string how = versions.findObstacle(source); !how.empty()) {
      report("the input of " + program + " " + how);
      output.merge(versions.obscure(source, how, /*isOptimized=*/true));
    }
  }

  // Logs and reproducers may hold the IR at any point of the pipeline.
  Content log =
      versions.obscure(output, "is a log or a reproducer of " + program);
  bool writesFile = arguments.output && arguments.output->text != "-";
  if (writesFile)
    write(arguments.output->text, output);
  writeSideFiles(tool.arguments, log);
  return writesFile ? log : output;
}

Content Follower::followFileCommand(const Invocation &tool,
                                    const Content &input) {
  std::vector<Word> operands;
  bool hasFlags = false, appends = false;
  for (const Word &word : tool.arguments) {
    hasFlags |= isFlag(word);
    appends |= word.text == "-a" || word.text == "--append";
    if (!isFlag(word))
      operands.push_back(word);
  }

  if (tool.name == "cat") {
    SmallVector<Content> parts;
    for (const Word &operand : operands)
      parts.push_back(operand.text == "-" ? input : readSource(operand));
    Content output = parts.empty() ? input : concatenate(parts);
    if (!hasFlags)
      return output;
    versions.consume(output);
    return versions.obscure(output, "went through 'cat' with flags");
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
    Content content = readSource(operand);
    if (tool.name != "cp")
      files.remove(operand.text);
    if (tool.name == "rm")
      continue;
    // The target may be a file or a folder.
    write(target, content);
    std::string path = paths.expand(operand.text).text;
    write(target + "/" + path.substr(path.rfind('/') + 1), content);
  }
  return {};
}

/// The word through which an unknown tool may get the file, if the command does
/// not name it: the lit configuration can put `%s` in any substitution.
const Word *Follower::findHiddenFile(const Invocation &tool) const {
  const Word *suspect = mayHideFile(tool.program) ? &tool.program : nullptr;
  for (const Word &word : tool.arguments) {
    // The command is IR, such as "%a = ..." after a FileCheck prefix that ends
    // in RUN. For the same reason, a bare `%name` is no suspect as an argument.
    if (word.text == "=")
      return nullptr;
    if (isFlag(word))
      continue;
    if (!mayHideFile(word) && StringRef(word.text).contains('/'))
      return nullptr;
    if (!suspect && word.text.starts_with("%{") && mayHideFile(word))
      suspect = &word;
  }
  return suspect;
}

Content Follower::followOther(const Invocation &tool, ArrayRef<Word> words,
                              Content input) {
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
  versions.consume(input);

  bool mayCompile =
      tool.kind == ToolKind::Unknown ||
      (tool.kind == ToolKind::Backend && !versions.areOptimized(input));
  if (mayCompile && !tool.isMeantToFail) {
    if (!input.empty())
      report(program + " reads " +
             (input.contains(0) ? "the file" : "what is made of the file") +
             ", and is not an opt tool");
    else if (const Word *word = findHiddenFile(tool))
      report(program + " may compile the file through " +
             describeUnknown(*word, paths));
  }

  Content output = versions.obscure(input, "went through " + program);
  if (tool.kind == ToolKind::Harmless)
    return output;
  if (writesFile)
    write(outputFlag[1].text, output);
  // `split-file` fills a folder, which may be in use already, and `sed -i`
  // changes its files in place.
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
