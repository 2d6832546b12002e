//===- Substitutions.cpp - Expand lit's substitutions in a RUN line -------===//

#include "ir/runlines/Substitutions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace misfold::lit {

// Definitions can refer to each other, so a line can grow exponentially. These
// limits bound its size and the total work.
static constexpr size_t maxLineBytes = 1 << 16;
static constexpr size_t maxBytesScanned = 1 << 24;
// Each condition doubles the number of variants.
static constexpr size_t maxConditions = 6;
static constexpr int maxIfDepth = 16;

/// Removes one character from `text`, or the whole of `%%`, so that the second
/// `%` of the escape never starts a substitution.
static StringRef consumeCharacter(StringRef &text) {
  StringRef front = text.take_front(text.starts_with("%%") ? 2 : 1);
  text = text.drop_front(front.size());
  return front;
}

std::string expandLineNumbers(StringRef text, int line) {
  std::string result;
  for (size_t at; (at = text.find("%(line")) != StringRef::npos;) {
    result += text.take_front(at);
    text = text.drop_front(at + strlen("%(line"));
    StringRef rest = text.ltrim(' ');
    int sign = rest.consume_front("+") ? 1 : rest.consume_front("-") ? -1 : 0;
    uint32_t offset = 0;
    rest = rest.ltrim(' ');
    if ((sign && rest.consumeInteger(10, offset)) || !rest.consume_front(")")) {
      result += "%(line";
      continue;
    }
    result += std::to_string(line + sign * int64_t(offset));
    text = rest;
  }
  return result + text.str();
}

void Definitions::define(StringRef text, bool isRedefinition) {
  StringRef name = text.split('=').first.trim();
  StringRef value = text.split('=').second.trim().take_front(maxLineBytes + 1);
  if (!text.contains('=') || !name.starts_with("%{") || !name.ends_with("}") ||
      name.count('%') != 1 || name.size() > maxLineBytes)
    return;
  auto old = llvm::find_if(
      definitions, [&](auto &definition) { return definition.first == name; });
  if (old != definitions.end()) {
    old->second = value;
    return;
  }
  // A REDEFINE without a DEFINE changes a substitution from the lit
  // configuration. lit applies those after the test's own, so it goes last.
  definitions.emplace(isRedefinition ? definitions.end() : definitions.begin(),
                      name, value);
}

Expected<std::string> Definitions::expand(StringRef text) {
  std::string result = text.take_front(maxLineBytes + 1).str();
  for (const auto &[name, value] : definitions) {
    if (result.size() > maxLineBytes)
      break;
    if (bytesScanned > maxBytesScanned)
      return makeError("the file is over the limit on expanding definitions");
    std::string before = std::exchange(result, "");
    for (StringRef rest = before;
         !rest.empty() && result.size() <= maxLineBytes;)
      result +=
          rest.consume_front(name) ? StringRef(value) : consumeCharacter(rest);
    bytesScanned += before.size() + result.size();
  }
  if (result.size() > maxLineBytes)
    return makeError(
        formatv("after substitution, the command is over the limit of {0} KB",
                maxLineBytes >> 10));
  return result;
}

/// Consumes `text` to its end or, if `depth` > 0, through the `%}` that closes
/// the current branch. Returns that text with each `%if` replaced by the branch
/// that `holds` selects.
static Expected<std::string> selectBranches(StringRef &text,
                                            function_ref<bool(StringRef)> holds,
                                            int depth) {
  if (depth > maxIfDepth)
    return makeError("%if is nested over the limit of " + Twine(maxIfDepth));
  std::string result;
  while (!text.empty()) {
    if (depth > 0 && text.consume_front("%}"))
      return result;
    if (!text.consume_front("%if ")) {
      result += consumeCharacter(text);
      continue;
    }

    if (!text.contains("%{"))
      return makeError("a %if lacks a '%{'");
    StringRef condition;
    std::tie(condition, text) = text.split("%{");
    condition = condition.trim();
    bool isNegated = condition.find_first_of("&|") == StringRef::npos &&
                     condition.consume_front("!");
    bool isTaken = holds(condition.trim()) != isNegated;

    std::string thenText, elseText;
    if (Error error = selectBranches(text, holds, depth + 1).moveInto(thenText))
      return error;
    if (StringRef rest = text.ltrim(); rest.consume_front("%else")) {
      text = rest.ltrim();
      if (!text.consume_front("%{"))
        return makeError("a %else lacks a '%{'");
      if (Error error =
              selectBranches(text, holds, depth + 1).moveInto(elseText))
        return error;
    }
    result += isTaken ? thenText : elseText;
  }
  if (depth > 0)
    return makeError("a %if lacks a '%}'");
  return result;
}

Expected<std::vector<std::string>> expandConditions(StringRef text) {
  // Try every assignment of the conditions: bit i of `failing` makes condition
  // i false. The first iteration discovers the conditions, and so sets the
  // bound.
  std::vector<StringRef> conditions;
  std::vector<std::string> variants;
  for (size_t failing = 0; failing < size_t(1) << conditions.size();
       ++failing) {
    auto holds = [&](StringRef condition) {
      size_t index = llvm::find(conditions, condition) - conditions.begin();
      if (index == conditions.size() && index <= maxConditions)
        conditions.push_back(condition);
      return !(failing >> index & 1);
    };
    StringRef rest = text;
    Expected<std::string> variant = selectBranches(rest, holds, 0);
    if (!variant)
      return variant.takeError();
    if (conditions.size() > maxConditions)
      return makeError("the command is over the limit of " +
                       Twine(maxConditions) + " %if conditions");
    if (!llvm::is_contained(variants, *variant))
      variants.push_back(std::move(*variant));
  }
  return variants;
}

// A test read from standard input is named "<stdin>" here, because as an
// argument "-" would mean the command's own standard input.
TestPaths::TestPaths(StringRef path)
    : source(path == "-" || path.empty() ? "<stdin>" : path),
      folder(llvm::sys::path::parent_path(path)) {}

StringRef TestPaths::fileName() const {
  return llvm::sys::path::filename(source);
}

/// `text` is what follows a `%`. Removes and returns the name of the
/// substitution. Returns an empty name if there is none, as in `%0` or
/// FileCheck's `%{{.*}}`.
static StringRef consumeName(StringRef &text) {
  StringRef rest = text;
  bool isBraced = rest.consume_front("{");
  if (!rest.consume_front("/"))
    rest.consume_front(":");
  if (rest.empty() || !(llvm::isAlpha(rest.front()) || rest.front() == '_'))
    return "";
  rest = rest.drop_while([&](char c) {
    return llvm::isAlnum(c) || c == '_' || (isBraced && (c == '-' || c == ':'));
  });
  if (isBraced)
    rest.consume_front("}");
  StringRef name = text.drop_back(rest.size());
  text = rest;
  return name;
}

ExpandedWord TestPaths::expand(StringRef word) const {
  ExpandedWord result;
  while (!word.empty()) {
    if (word.starts_with("%%") || !word.consume_front("%")) {
      result.text += consumeCharacter(word).front();
      continue;
    }
    // `%s`, `%/s`, `%:s` and `%{/s:real}` all name the same file. The whole
    // name is compared, since `%shlibext` is not `%s` with a suffix.
    StringRef written = consumeName(word);
    StringRef name = written.trim("{}").ltrim("/:");
    if (!name.consume_back(":real"))
      name.consume_back(":regex_replacement");

    if (name == "s") {
      result.text += source;
    } else if (name == "S" || name == "p") {
      if (!folder.empty() || !word.consume_front("/"))
        result.text += folder.empty() ? "." : folder;
    } else if (name == "s:basename" || name == "t:stem" ||
               name == "basename_t") {
      result.text += fileName();
    } else if (name == "fs-sep" || name == "fs-src-root" ||
               name == "fs-tmp-root") {
      result.text += '/';
    } else if (name == "pathsep") {
      result.text += ':';
    } else if (name == "t" || name == "T" || name.starts_with("t_") ||
               (name.size() > 1 && name[0] == 't' && llvm::isDigit(name[1]))) {
      result.text += "%" + name.str();
      result.isTemporary = true;
    } else {
      result.text += "%" + written.str();
      if (result.unknown.empty() && !written.empty())
        result.unknown = "%" + written.str();
    }
  }
  return result;
}

} // namespace misfold::lit
