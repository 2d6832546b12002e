//===- DataFlow.cpp - Following the test file through its script ----------===//

#include "ir/runlines/DataFlow.h"

#include "llvm/ADT/StringExtras.h"

namespace misfold::lit {

/// Each word is looked up in the file table, so this bounds the time.
static constexpr size_t maxLookups = 1 << 16;

/// The parts of `words` that may be paths, as in `--library=%s` or in the
/// argument of `sh -c`.
static SmallVector<StringRef> pathsIn(ArrayRef<Word> words) {
  SmallVector<StringRef> parts;
  for (const Word &word : words)
    llvm::SplitString(word.text, parts, " \t=,;|&<>()'\"`@");
  // A pass option in a pipeline ends at a brace that `%{s:real}` does not own.
  for (StringRef &part : parts)
    if (!part.contains('{'))
      part = part.rtrim('}');
  return parts;
}

bool Follower::isOverLimit() {
  wasOverLimit |=
      lookups > maxLookups || versions.isOverLimit() || files.isOverLimit();
  return wasOverLimit;
}

Content Follower::read(StringRef word) {
  if (++lookups > maxLookups)
    return {};
  if (const Content *content = files.find(word))
    return *content;
  Content found = files.findIndirect(word);
  return versions.obscure(found, "is " + quoted(word) +
                                     ", which may be the file or a copy of it");
}

/// As read(), for a word that is known to name a file, such as one after `<`.
Content Follower::readSource(const Word &word) {
  if (!mayHideFile(word))
    return read(word.text);
  return versions.obscure({0}, "comes from " + describeUnknown(word, paths));
}

Content Follower::readMentioned(ArrayRef<Word> words) {
  Content all;
  for (StringRef path : pathsIn(words))
    all.merge(read(path));
  return all;
}

Content Follower::concatenate(ArrayRef<Content> parts) {
  if (parts.size() == 1)
    return parts.front();
  Content all;
  for (const Content &part : parts)
    all.insert(part.begin(), part.end());
  versions.consume(all);
  return versions.obscure(all, "is the file joined with other text");
}

void Follower::write(StringRef word, const Content &content, bool appends) {
  if (isOverLimit())
    return;
  const Content *old = appends ? files.find(word) : nullptr;
  files.write(word, old ? concatenate({*old, content}) : content);
}

/// A tool may write any new temporary file that its arguments name.
void Follower::writeSideFiles(ArrayRef<Word> words, const Content &content) {
  for (StringRef path : pathsIn(words))
    if (!content.empty() && ++lookups <= maxLookups && path.starts_with("%t") &&
        !files.find(path))
      write(path, content);
}

/// Whether `word` may stand for the test file, or for a command that reads it.
/// A path such as `%inputs/b.mlir` cannot, whatever its folder is.
bool Follower::mayHideFile(const Word &word) const {
  StringRef text = word.text, name = text.substr(text.rfind('/') + 1);
  if (files.find(text))
    return false;
  return text.starts_with("@") ||
         (word.hasVariable && name.find_first_of("$`)") != StringRef::npos) ||
         !paths.expand(name).unknown.empty();
}

Content Follower::followCommand(const ShellCommand &command, Content input,
                                bool hasInput) {
  if (command.input) {
    input = readSource(*command.input);
    hasInput = true;
  }

  Invocation tool = readInvocation(command.words, ownTool);
  // The commands inside `$(...)` are not parsed, so look only for a compiler.
  for (const Word &word : command.words)
    if (word.hasVariable && StringRef(word.text).contains("opt") &&
        !readMentioned(word).empty())
      report("the shell expansion in " + quoted(word.text) +
             " may compile the file");

  Content output;
  if (!command.group.empty())
    output = followList(command.group, input, hasInput);
  else if (tool.kind == ToolKind::Opt)
    output = followOpt(tool, input, hasInput);
  else if (tool.kind == ToolKind::FileCommand)
    output = followFileCommand(tool, input);
  else
    output = followOther(tool, command.words, input);

  if (command.errors)
    write(command.errors->text,
          versions.obscure(output, "is the error output of " +
                                       quoted(tool.program.text)));
  if (!command.output)
    return output;
  write(command.output->text, output, command.appends);
  return {};
}

Content Follower::followList(ArrayRef<Pipeline> list, const Content &input,
                             bool hasInput) {
  std::vector<Content> outputs;
  for (const Pipeline &pipeline : list) {
    Content data = input;
    for (const ShellCommand &command : pipeline) {
      if (isOverLimit())
        return {};
      data = followCommand(command, std::move(data),
                           hasInput || &command != &pipeline.front());
    }
    // A command that prints nothing does not spoil what the others print.
    const ShellCommand &last = pipeline.back();
    bool isSilent =
        last.output ||
        (data.empty() && !last.words.empty() &&
         llvm::is_contained({"cd", "cp", "export", "mkdir", "mv", "rm", "true"},
                            last.words.front().text));
    if (!isSilent)
      outputs.push_back(std::move(data));
  }
  return concatenate(outputs);
}

void Follower::followLine(StringRef text) {
  Expected<std::vector<Pipeline>> list = parseShell(text);
  if (list) {
    // What a line prints goes to lit's log, which is no consumer.
    for (const Pipeline &pipeline : *list)
      followList(pipeline, {}, /*hasInput=*/false);
    return;
  }
  // Prose after a word such as "DRY-RUN:" need not be valid shell syntax.
  std::string problem = llvm::toString(list.takeError());
  Word whole{text.str()};
  if (!readMentioned(whole).empty() || text.contains("opt") ||
      text.ltrim().starts_with("%"))
    report(problem);
}

std::vector<RunLine> Follower::followScript(ArrayRef<ScriptLine> script) {
  for (const ScriptLine &scriptLine : script) {
    line = scriptLine.line;
    if (!scriptLine.obstacle.empty())
      report(scriptLine.obstacle);

    // lit runs only one branch of a `%if`, so follow each from the files as
    // they were before this line.
    if (scriptLine.variants.size() == 1) {
      followLine(scriptLine.variants.front());
    } else if (!scriptLine.variants.empty()) {
      FileTable before = files;
      std::optional<FileTable> merged;
      for (const std::string &variant : scriptLine.variants) {
        files = before;
        followLine(variant);
        if (merged)
          files.merge(*merged);
        merged = files;
      }
    }
    if (isOverLimit()) {
      obstacles[line] = "the script is over the limit on commands and files, "
                        "and the rest of it is not read";
      break;
    }
  }

  std::multimap<int, RunLine> byLine;
  for (const RunLine &run : versions.chains())
    byLine.emplace(run.line, run);
  for (const auto &[number, obstacle] : obstacles)
    byLine.emplace(number, RunLine{.line = number, .obstacle = obstacle});
  auto runs = llvm::make_second_range(byLine);
  return {runs.begin(), runs.end()};
}

} // namespace misfold::lit
