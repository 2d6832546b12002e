//===- RunLines.cpp - The passes in a lit test's RUN lines ----------------===//

#include "core/RunLines.h"

#include "core/Subprocess.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace misfold {

/// Substitutions may refer to each other, and so grow without end.
static constexpr size_t maxLineBytes = 1 << 16;

/// The words of a shell line. An operator is a word with a newline before it,
/// which no other word can have.
static Command splitWords(StringRef line) {
  Command words;
  bool isInWord = false;
  char quote = 0;
  for (size_t i = 0; i < line.size(); ++i) {
    char c = line[i];
    if (!quote && (llvm::isSpace(c) || StringRef("|&;<>").contains(c))) {
      isInWord = false;
      // The number in `2>&1` is no word.
      if (c == '>' && i > 0 && llvm::isDigit(line[i - 1]) &&
          words.back().size() == 1)
        words.pop_back();
      StringRef symbols =
          line.substr(i, line.find_first_not_of("|&;<>", i) - i);
      if (!symbols.empty()) {
        words.push_back("\n" + symbols.str());
        i += symbols.size() - 1;
      }
      continue;
    }
    if (!std::exchange(isInWord, true))
      words.emplace_back();
    if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? '\0' : c;
    else if (c == '\\' && i + 1 < line.size() &&
             (!quote || (quote == '"' && line[i + 1] == '"')))
      words.back() += line[++i];
    else
      words.back() += c;
  }
  return words;
}

/// Whether a flag, without its dashes, is for the tool and not a pass.
static bool isDriverFlag(StringRef flag) {
  StringRef name = flag.split('=').first;
  return name.starts_with("mlir-") || name.starts_with("remarks-") ||
         llvm::is_contained(
             {"allow-unregistered-dialect", "debug", "debug-only",
              "dump-pass-pipeline", "elide-resource-data-from-bytecode",
              "emit-bytecode", "emit-bytecode-version", "load-dialect-plugin",
              "load-pass-plugin", "log-actions-to", "no-implicit-module", "o",
              "output-split-marker", "remark-format", "remark-policy",
              "split-input-file", "verify-diagnostics", "verify-each",
              "verify-roundtrip"},
             name);
}

/// Adds the passes among a tool's `words` to `passes`.
static void collectPasses(ArrayRef<std::string> words, Command &passes) {
  for (size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i], name = word.ltrim('-');
    std::string next = i + 1 < words.size() ? words[i + 1] : "";
    if (name.empty() || name == word || isDriverFlag(name))
      continue;

    // A flag's value may follow it as a word of its own.
    passes.push_back(
        "--" + name.str() +
        (name == "p" || name == "pass-pipeline" ? "=" + next : ""));
  }
}

static void readCommands(const Command &words, int line,
                         std::vector<RunLine> &found) {
  Command passes;
  bool isReading = false, feedsFile = false, allowsUnregistered = false;
  auto finish = [&] {
    if (std::exchange(isReading, false))
      found.push_back({line, shellCommand(passes), allowsUnregistered});
    passes.clear();
    allowsUnregistered = false;
  };
  for (ArrayRef<std::string> rest = words; !rest.empty();) {
    ArrayRef<std::string> command = rest.take_until([](StringRef word) {
      return llvm::is_contained({"\n|", "\n||", "\n&&", "\n;"}, word);
    });
    rest = rest.drop_front(command.size());
    bool isPiped = !rest.empty() && rest.consume_front() == "\n|";
    command = command.drop_while(
        [](StringRef word) { return word == "env" || word.contains('='); });

    StringRef tool = command.empty() ? "" : StringRef(command.front());
    bool isOpt = tool.ends_with("-opt") || tool.ends_with("_opt");
    bool isFed =
        std::exchange(feedsFile, isPiped && tool == "cat" &&
                                     llvm::is_contained(command, "%s"));
    if (isOpt && (isReading || isFed || llvm::is_contained(command, "%s"))) {
      isReading = true;
      collectPasses(command.drop_front(), passes);
      allowsUnregistered |= llvm::any_of(command, [](StringRef word) {
        return word.ltrim('-').starts_with("allow-unregistered");
      });
    }
    if (!isOpt || !isPiped)
      finish();
  }
  finish();
}

static std::string replaceAll(StringRef text, StringRef from, StringRef to) {
  SmallVector<StringRef> parts;
  text.split(parts, from);
  return parts.size() * to.size() > maxLineBytes ? text.str()
                                                 : llvm::join(parts, to);
}

std::vector<RunLine> readRunLines(StringRef path, StringRef text) {
  std::vector<RunLine> found;
  std::vector<std::pair<std::string, std::string>> definitions;
  std::string pending;
  int number = 0, start = 0, firstRun = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    auto [key, value] = line.trim().split(':');
    key = key.starts_with("//") ? key.drop_front(2).trim() : "";
    if (!llvm::is_contained({"RUN", "DEFINE", "REDEFINE"}, key))
      continue;
    if (pending.empty())
      start = number;
    bool goesOn = value.consume_back("\\");
    pending += " " + value.trim().str();
    if (goesOn)
      continue;

    std::string whole = std::exchange(pending, "");
    if (key != "RUN") {
      auto [name, meaning] = StringRef(whole).split('=');
      auto old = llvm::find_if(definitions, [&](auto &definition) {
        return definition.first == name.trim();
      });
      if (old != definitions.end())
        old->second = meaning.trim();
      else if (!name.trim().empty())
        definitions.emplace(definitions.begin(), name.trim(), meaning.trim());
      continue;
    }
    for (const auto &[name, meaning] : definitions)
      whole = replaceAll(whole, name, meaning);
    Command words = splitWords(whole);
    StringRef folder = llvm::sys::path::parent_path(path);
    for (std::string &word : words)
      for (StringRef name : {"%S/", "%p/"})
        word = replaceAll(word, name, folder.empty() ? "" : folder.str() + "/");
    readCommands(words, start, found);
    firstRun = firstRun ? firstRun : start;
  }
  if (found.empty() && firstRun)
    found.push_back({.line = firstRun, .isUnderstood = false});
  return found;
}

} // namespace misfold
