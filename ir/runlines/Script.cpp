//===- Script.cpp - Parse the RUN and DEFINE directives of a lit test -----===//

#include "ir/runlines/Script.h"

#include "ir/runlines/Substitutions.h"

#include "llvm/ADT/StringExtras.h"

namespace misfold::lit {

// These limits bound the time spent on any file. Real tests are far below them.
static constexpr size_t maxDirectives = 2048;
static constexpr size_t maxScriptBytes = 1 << 19;

namespace {
struct Directive {
  int line = 0;
  StringRef keyword;
  std::string text;

  bool needsContinuation() const { return text.ends_with('\\'); }
};
} // namespace

std::optional<size_t> stringLiteralSize(StringRef text) {
  for (size_t i = 1; i < text.size() && text[i] != '\n'; ++i) {
    if (text[i] == '"')
      return i + 1;
    if (text[i] == '\\')
      ++i;
  }
  return std::nullopt;
}

/// Returns the first lit keyword in `line` and the text after it. Unlike lit,
/// this ignores keywords inside MLIR string literals, because the file may not
/// be a lit test at all.
static std::pair<StringRef, StringRef> findKeyword(StringRef line) {
  // The last four are not interpreted. They are listed because lit uses only
  // the first keyword on a line, so they hide a later "RUN:".
  static constexpr StringRef keywords[] = {
      "RUN:",   "REDEFINE:", "DEFINE:",      "END.",
      "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "ALLOW_RETRIES:"};
  bool isCode = true;
  for (size_t i = 0; i < line.size(); ++i) {
    if (isCode && line[i] == '"') {
      std::optional<size_t> size = stringLiteralSize(line.substr(i));
      isCode = size.has_value();
      i += size.value_or(1) - 1;
    } else if (line[i] == '/' && line.substr(i).starts_with("//")) {
      isCode = false;
    } else if (line[i] == ':' || line[i] == '.') {
      for (StringRef keyword : keywords)
        if (line.take_front(i + 1).ends_with(keyword))
          return {keyword, line.substr(i + 1).rtrim()};
    }
  }
  return {};
}

/// Returns the RUN, DEFINE and REDEFINE directives, with continuation lines
/// joined. Stops at `maxDirectives` + 1, so the caller can detect the excess.
static std::vector<Directive> readDirectives(StringRef text) {
  std::vector<Directive> directives;
  for (int number = 1; !text.empty() && directives.size() <= maxDirectives;
       ++number) {
    StringRef line;
    std::tie(line, text) = text.split('\n');
    auto [keyword, rest] = findKeyword(line);
    if (keyword == "END." && rest.empty())
      break;
    if (keyword != "RUN:" && !keyword.ends_with("DEFINE:"))
      continue;

    if (directives.empty() || directives.back().keyword != keyword ||
        !directives.back().needsContinuation())
      directives.push_back({number, keyword, ""});
    std::string &whole = directives.back().text;
    if (!whole.empty())
      whole.pop_back();
    // lit joins the continuation lines of a RUN verbatim, but joins those of a
    // definition with a single space.
    if (keyword != "RUN:") {
      whole.resize(StringRef(whole).rtrim().size());
      whole += ' ';
      rest = rest.ltrim();
    }
    whole += expandLineNumbers(rest, number);
  }
  return directives;
}

/// Expands the definitions and `%if`s in `command`, and returns its variants.
/// Adds the expanded size to `bytes`, for the limit on the script's size.
static Expected<std::vector<std::string>>
expandCommand(StringRef command, Definitions &definitions, size_t &bytes) {
  // Drop a leading `%dbg(where)`, which only labels the command in lit's log.
  command = command.ltrim();
  if (command.starts_with("%dbg("))
    command = command.split(')').second;
  Expected<std::string> expanded = definitions.expand(command);
  if (!expanded)
    return expanded.takeError();
  bytes += expanded->size();
  return expandConditions(*expanded);
}

std::vector<ScriptLine> readScript(StringRef text) {
  std::vector<ScriptLine> script;
  Definitions definitions;
  size_t count = 0, bytes = 0;
  for (const Directive &directive : readDirectives(text)) {
    ScriptLine line{directive.line, {}, ""};
    if (directive.needsContinuation())
      line.obstacle = "it ends with '\\', but no " + directive.keyword.str() +
                      " line continues it";
    else if (directive.keyword != "RUN:")
      definitions.define(directive.text, directive.keyword == "REDEFINE:");
    else if (Error error = expandCommand(directive.text, definitions, bytes)
                               .moveInto(line.variants))
      line.obstacle = llvm::toString(std::move(error));

    count += std::max<size_t>(line.variants.size(), 1);
    for (size_t i = 1; i < line.variants.size(); ++i)
      bytes += line.variants[i].size();
    if (count > maxDirectives || bytes > maxScriptBytes) {
      script.push_back(
          {directive.line,
           {},
           formatv("the script is over the limit of {0} lines or {1} KB, and "
                   "the rest of it is not read",
                   maxDirectives, maxScriptBytes >> 10)});
      break;
    }
    if (!line.variants.empty() || !line.obstacle.empty())
      script.push_back(std::move(line));
  }
  return script;
}

} // namespace misfold::lit
