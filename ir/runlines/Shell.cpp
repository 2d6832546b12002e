//===- Shell.cpp - Parse the shell syntax of a RUN line -------------------===//

#include "ir/runlines/Shell.h"

#include "llvm/ADT/StringExtras.h"

namespace misfold::lit {

static constexpr int maxGroupDepth = 16;

namespace {
class ShellParser {
public:
  explicit ShellParser(StringRef line) : rest(line) {}
  /// Parses to the end of the line, or through the `)` of the open group.
  std::vector<Pipeline> parseList();

  /// The first syntax error in the line, or empty if there is none.
  std::string problem;

private:
  ShellCommand parseCommand(std::vector<Pipeline> &list);
  std::vector<Pipeline> parseGroup();
  bool parseRedirection(ShellCommand &command, std::vector<Pipeline> &list);
  Word parseWord(std::vector<Pipeline> &list);
  void fail(const Twine &cause) {
    if (problem.empty())
      problem = cause.str();
    rest = "";
  }

  StringRef rest;
  int depth = 0;
};
} // namespace

std::vector<Pipeline> ShellParser::parseList() {
  std::vector<Pipeline> list;
  while (!(rest = rest.ltrim(" \t\v\f\r;&|")).empty()) {
    if (depth > 0 && rest.consume_front(")"))
      return list;
    Pipeline pipeline;
    do
      pipeline.push_back(parseCommand(list));
    while (!rest.starts_with("||") &&
           (rest.consume_front("|&") || rest.consume_front("|")));
    list.push_back(std::move(pipeline));
  }
  if (depth > 0)
    fail("the command has a '(' without a matching ')'");
  return list;
}

std::vector<Pipeline> ShellParser::parseGroup() {
  if (++depth > maxGroupDepth)
    fail("the command's parentheses are nested over the limit of " +
         Twine(maxGroupDepth));
  std::vector<Pipeline> group = parseList();
  --depth;
  return group;
}

ShellCommand ShellParser::parseCommand(std::vector<Pipeline> &list) {
  ShellCommand command;
  while (!(rest = rest.ltrim()).empty()) {
    if (parseRedirection(command, list))
      continue;
    if (StringRef("|&;").contains(rest.front()) ||
        (depth > 0 && rest.front() == ')'))
      break;
    bool isAtStart = command.words.empty() && command.group.empty();
    if (isAtStart && rest.consume_front("("))
      command.group = parseGroup();
    else if (command.group.empty())
      command.words.push_back(parseWord(list));
    else
      fail("a word follows a command in parentheses");
  }
  return command;
}

bool ShellParser::parseRedirection(ShellCommand &command,
                                   std::vector<Pipeline> &list) {
  StringRef descriptor = rest.take_while(llvm::isDigit);
  StringRef after = rest.drop_front(descriptor.size());
  if (after.starts_with("<("))
    return false;
  for (StringRef symbol : {"&>>", "&>", ">>", ">&", "<&", ">", "<"}) {
    if (!after.consume_front(symbol))
      continue;
    rest = after.ltrim();
    Word target = parseWord(list);
    if (target.text.empty())
      fail("the redirection '" + symbol + "' has no file name");
    // `2>&1` names a descriptor, not a file.
    if (symbol.ends_with("&") && llvm::all_of(target.text, llvm::isDigit))
      return true;
    if (symbol.starts_with("<")) {
      command.input = target;
    } else if (descriptor.empty() || descriptor == "1") {
      command.output = target;
      command.appends = symbol.ends_with(">>");
    } else {
      command.errors = target;
    }
    return true;
  }
  return false;
}

Word ShellParser::parseWord(std::vector<Pipeline> &list) {
  Word word;
  if (rest.consume_front("<(")) {
    // Make up a file name that is unique within the line, from the position.
    word.text = "/dev/fd/" + std::to_string(rest.size());
    ShellCommand producer;
    producer.group = parseGroup();
    producer.output = word;
    list.emplace_back().push_back(std::move(producer));
    return word;
  }

  // lit's internal shell treats parentheses inside a word as ordinary
  // characters, as in an unquoted `-p=builtin.module(cse)`. So only an
  // unmatched `)` ends a subshell.
  char quote = 0;
  int parentheses = 0;
  bool isInSubshell = false;
  for (; !rest.empty(); rest = rest.drop_front()) {
    char c = rest.front(), next = rest.size() > 1 ? rest[1] : '\0';
    if (!quote && !isInSubshell &&
        (llvm::isSpace(c) || StringRef("|&;<>").contains(c) ||
         (c == ')' && depth > 0 && parentheses == 0)))
      break;
    if (quote ? c == quote : c == '"' || c == '\'') {
      quote = quote ? '\0' : c;
      continue;
    }
    if (c == '\\' && next &&
        (!quote || (quote == '"' && StringRef("\"\\$").contains(next)))) {
      word.text += next;
      rest = rest.drop_front();
      continue;
    }
    word.text += c;
    if (quote != '\'')
      word.hasVariable |=
          c == '`' || (c == '$' && (llvm::isAlnum(next) ||
                                    StringRef("_{(@*").contains(next)));
    if (quote)
      continue;
    if (c == '`')
      isInSubshell = !isInSubshell;
    else if (c == '$' && next == '(')
      isInSubshell = true;
    else if (c == '(')
      ++parentheses;
    else if (c == ')' && parentheses > 0)
      isInSubshell &= --parentheses > 0;
  }
  if (quote || isInSubshell)
    fail(quote ? "the command lacks a closing quote"
               : "a $(...) or backquote in the command is not closed");
  return word;
}

Expected<std::vector<Pipeline>> parseShell(StringRef line) {
  ShellParser parser(line);
  std::vector<Pipeline> list = parser.parseList();
  if (!parser.problem.empty())
    return makeError(parser.problem);
  return list;
}

} // namespace misfold::lit
