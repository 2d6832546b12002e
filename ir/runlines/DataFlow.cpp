//===- DataFlow.cpp - Trace the test file through the RUN commands --------===//

#include "ir/runlines/DataFlow.h"

#include "llvm/ADT/StringExtras.h"

namespace misfold::lit {

/// The most file table lookups for one script. Every word needs one, so this
/// bounds the time spent on any test.
static constexpr size_t maxLookups = 1 << 16;

/// Splits `words` into the parts that may be paths, such as the `%s` in
/// `--library=%s` or inside the argument of `sh -c`.
static SmallVector<StringRef> pathsIn(ArrayRef<Word> words) {
  SmallVector<StringRef> parts;
  for (const Word &word : words)
    llvm::SplitString(word.text, parts, " \t=,;|&<>()'\"`@");
  // Strip the brace that closes a pass's options, as in `pass{file=%s}`, but
  // not the one that belongs to a substitution such as `%{s:real}`.
  for (StringRef &part : parts)
    if (!part.contains('{'))
      part = part.rtrim('}');
  return parts;
}

bool ScriptSimulator::isOverLimit() {
  wasOverLimit |=
      lookups > maxLookups || versions.isOverLimit() || files.isOverLimit();
  return wasOverLimit;
}

/// The versions in the file that `word` names. If it may name a file only
/// indirectly, such as by a glob, the result is an opaque version.
VersionSet ScriptSimulator::read(StringRef word) {
  if (++lookups > maxLookups)
    return {};
  if (const VersionSet *content = files.find(word))
    return *content;
  VersionSet found = files.findIndirect(word);
  return versions.deriveOpaque(
      found, "is " + quoted(word) + ", which may be the file or a copy of it");
}

/// Like read(), for a word that certainly names a file, such as the one after
/// `<`. If the word cannot be expanded, it is assumed to be the test file.
VersionSet ScriptSimulator::readSource(const Word &word) {
  if (!mayExpandToTestFile(word))
    return read(word.text);
  return versions.deriveOpaque({0},
                               "comes from " + describeUnknown(word, paths));
}

/// The versions in all the files that any part of `words` names.
VersionSet ScriptSimulator::readMentioned(ArrayRef<Word> words) {
  VersionSet all;
  for (StringRef path : pathsIn(words))
    all.merge(read(path));
  return all;
}

VersionSet ScriptSimulator::concatenate(ArrayRef<VersionSet> parts) {
  if (parts.size() == 1)
    return parts.front();
  VersionSet all;
  for (const VersionSet &part : parts)
    all.insert(part.begin(), part.end());
  versions.markConsumed(all);
  return versions.deriveOpaque(all, "is the file joined with other text");
}

void ScriptSimulator::write(StringRef word, const VersionSet &content,
                            bool appends) {
  if (isOverLimit())
    return;
  const VersionSet *old = appends ? files.find(word) : nullptr;
  files.write(word, old ? concatenate({*old, content}) : content);
}

/// Assumes that a tool writes `content` to every temporary file (`%t...`) that
/// its arguments name and that does not exist yet.
void ScriptSimulator::writeSideFiles(ArrayRef<Word> words,
                                     const VersionSet &content) {
  for (StringRef path : pathsIn(words))
    if (!content.empty() && ++lookups <= maxLookups && path.starts_with("%t") &&
        !files.find(path))
      write(path, content);
}

/// Whether `word` has a part of unknown value that may expand to the test file,
/// or to a command that reads it. Only the file name counts: `%inputs/b.mlir`
/// is some other file, whatever `%inputs` is.
bool ScriptSimulator::mayExpandToTestFile(const Word &word) const {
  StringRef text = word.text, name = text.substr(text.rfind('/') + 1);
  if (files.find(text))
    return false;
  return text.starts_with("@") ||
         (word.hasVariable && name.find_first_of("$`)") != StringRef::npos) ||
         !paths.expand(name).unknown.empty();
}

VersionSet ScriptSimulator::followCommand(const ShellCommand &command,
                                          VersionSet input, bool hasInput) {
  if (command.input) {
    input = readSource(*command.input);
    hasInput = true;
  }

  Invocation tool = readInvocation(command.words, ownTool);
  // Commands inside `$(...)` are not parsed. Report them only if they seem to
  // run an opt tool on a version of the test file.
  for (const Word &word : command.words)
    if (word.hasVariable && StringRef(word.text).contains("opt") &&
        !readMentioned(word).empty())
      reportObstacle("the shell expansion in " + quoted(word.text) +
                     " may compile the file");

  VersionSet output;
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
          versions.deriveOpaque(output, "is the error output of " +
                                            quoted(tool.program.text)));
  if (!command.output)
    return output;
  write(command.output->text, output, command.appends);
  return {};
}

VersionSet ScriptSimulator::followList(ArrayRef<Pipeline> list,
                                       const VersionSet &input, bool hasInput) {
  std::vector<VersionSet> outputs;
  for (const Pipeline &pipeline : list) {
    VersionSet data = input;
    for (const ShellCommand &command : pipeline) {
      if (isOverLimit())
        return {};
      data = followCommand(command, std::move(data),
                           hasInput || &command != &pipeline.front());
    }
    // Leave out commands that print nothing. Otherwise `(cd x; mlir-opt %s)`
    // would count as the tool's output joined with other text.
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

void ScriptSimulator::followLine(StringRef text) {
  Expected<std::vector<Pipeline>> list = parseShell(text);
  if (list) {
    // The line's output only goes to lit's log, so it is not marked as
    // consumed.
    for (const Pipeline &pipeline : *list)
      followList(pipeline, {}, /*hasInput=*/false);
    return;
  }
  // lit also takes prose after a word such as "DRY-RUN:" for a command. Report
  // a syntax error only if the line looks as if it could compile the test file.
  std::string problem = llvm::toString(list.takeError());
  Word whole{text.str()};
  if (!readMentioned(whole).empty() || text.contains("opt") ||
      text.ltrim().starts_with("%"))
    reportObstacle(problem);
}

std::vector<RunLine>
ScriptSimulator::followScript(ArrayRef<ScriptLine> script) {
  for (const ScriptLine &scriptLine : script) {
    line = scriptLine.line;
    if (!scriptLine.obstacle.empty())
      reportObstacle(scriptLine.obstacle);

    // lit runs only one branch of a `%if`. Follow each variant from the files
    // as they were before this line, and merge the results.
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
