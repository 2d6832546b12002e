//===- Tools.cpp - Classify the programs in RUN lines and their flags -----===//

#include "ir/runlines/Tools.h"

#include "llvm/ADT/StringExtras.h"

namespace misfold::lit {

/// Whether `name` is one of the space-separated words in `list`.
static bool isOneOf(StringRef name, StringRef list) {
  return llvm::is_contained(llvm::split(list, ' '), name);
}

std::string quoted(StringRef text) {
  constexpr size_t maxSize = 60;
  return "'" + text.take_front(maxSize).str() +
         (text.size() > maxSize ? "...'" : "'");
}

std::string describeUnknown(const Word &word, const TestPaths &paths) {
  if (word.hasVariable)
    return "the shell expansion in " + quoted(word.text);
  if (word.text.starts_with('@'))
    return "the response file " + quoted(word.text);
  std::string unknown = paths.expand(word.text).unknown;
  return unknown.empty() ? "" : "the unknown substitution " + quoted(unknown);
}

/// The bare name of `program`: "mlir-opt" for `bin/mlir-opt-22.exe` or
/// `%{mlir-opt}`.
static StringRef toolName(StringRef program) {
  StringRef name = program.substr(program.rfind('/') + 1);
  if (name.consume_front("%"))
    name = name.trim("{}");
  name.consume_back(".exe");
  StringRef stem = name.rtrim("0123456789.");
  return stem.size() < name.size() && stem.consume_back("-") ? stem : name;
}

static ToolKind kindOf(StringRef program, StringRef ownTool) {
  StringRef name = toolName(program);
  if (name.ends_with("-opt") || name.ends_with("_opt") ||
      (!ownTool.empty() && name == toolName(ownTool)))
    return ToolKind::Opt;
  if (isOneOf(name, "cat cd cp mv rm tee"))
    return ToolKind::FileCommand;
  if (isOneOf(name, "FileCheck filecheck : [ basename chmod cmp count diff "
                    "dirname echo export false ls md5sum mkdir printf rmdir "
                    "sha256sum stat test touch true wc"))
    return ToolKind::Harmless;
  if (isOneOf(name, "awk cut egrep fgrep grep head hexdump od rev sed sort "
                    "split-file strings tac tail tr uniq xxd"))
    return ToolKind::Filter;
  // A bare `opt` is LLVM's tool, but a project may define `%opt` as an MLIR
  // tool.
  if (name.ends_with("-runner") || name.ends_with("_runner") ||
      name.ends_with("-translate") || name.ends_with("_translate") ||
      isOneOf(name, "llc lli llvm-as llvm-dis spirv-val") ||
      (name == "opt" && !program.starts_with("%")))
    return ToolKind::Backend;
  return ToolKind::Unknown;
}

static bool isAssignment(StringRef word) {
  StringRef name =
      word.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  return !name.empty() && word.substr(name.size()).starts_with("=");
}

Invocation readInvocation(ArrayRef<Word> words, StringRef ownTool) {
  Invocation invocation;
  while (!words.empty()) {
    const Word &first = words.consume_front();
    if (isAssignment(first.text) || isOneOf(first.text, "{ do else if then"))
      continue;
    StringRef name = toolName(first.text);
    if (!isOneOf(name, "! env not time timeout")) {
      invocation.program = first;
      invocation.name = name;
      invocation.kind = kindOf(first.text, ownTool);
      invocation.arguments = words;
      break;
    }

    invocation.isMeantToFail ^= name == "not" || name == "!";
    while (!words.empty() && words.front().text.starts_with('-')) {
      bool hasValue =
          isOneOf(words.consume_front().text,
                  "-C -f -k -o -s -u --kill-after --signal --unset");
      if (hasValue && !words.empty())
        words.consume_front();
    }
    if (name == "timeout" && !words.empty())
      words.consume_front();
  }
  return invocation;
}

/// Whether `mlir-opt` takes the next word as the value of `flag` when there is
/// no `=`. A pass flag never does, so the word after a pass is an input file.
static bool needsValue(StringRef flag) {
  return flag.starts_with("remarks-") ||
         isOneOf(flag,
                 "o p pass-pipeline debug-counter debug-only "
                 "emit-bytecode-version irdl-file load-dialect-plugin "
                 "load-pass-plugin log-actions-to log-mlir-actions-filter "
                 "mlir-debug-counter mlir-diagnostic-verbosity-level "
                 "mlir-elide-elementsattrs-if-larger "
                 "mlir-elide-resource-strings-if-larger "
                 "mlir-generate-reproducer mlir-output-format "
                 "mlir-pass-pipeline-crash-reproducer "
                 "mlir-pass-statistics-display "
                 "mlir-print-elementsattrs-with-hex-if-larger "
                 "mlir-print-ir-after mlir-print-ir-before "
                 "mlir-print-ir-tree-dir mlir-timing-display "
                 "output-split-marker profile-actions-to remark-format "
                 "remark-policy threads");
}

/// Whether `flag` configures the opt tool itself and adds no pass. LLVM's code
/// generator options are deliberately not listed: a downstream pass may have
/// the same name, and silently dropping a pass is worse than rejecting an
/// option.
static bool isDriverFlag(StringRef flag) {
  if (flag == "p" || flag == "pass-pipeline")
    return false;
  return flag.starts_with("mlir-") || needsValue(flag) ||
         isOneOf(flag,
                 "allow-unregistered-dialect color debug dump-pass-pipeline "
                 "elide-resource-data-from-bytecode emit-bytecode h help "
                 "help-hidden help-list help-list-hidden list-passes "
                 "no-implicit-module print-all-options print-options "
                 "print-pipeline-passes run-reproducer show-dialects "
                 "split-input-file stats stats-json time-passes track-memory "
                 "verify-diagnostics verify-each verify-roundtrip version");
}

OptArguments readOptArguments(ArrayRef<Word> words, const TestPaths &paths) {
  OptArguments result;
  auto expand = [&](const Word &word) {
    ExpandedWord expanded = paths.expand(word.text);
    std::string unknown = describeUnknown(word, paths);
    if (unknown.empty() && expanded.isTemporary)
      unknown = "a temporary file in " + quoted(word.text);
    if (result.obstacle.empty() && !unknown.empty())
      result.obstacle = "has " + unknown + " among its flags";
    return expanded.text;
  };

  while (!words.empty()) {
    Word word = words.consume_front();
    if (word.text == "--")
      continue;
    if (word.text == "-" || !word.text.starts_with('-')) {
      result.inputs.push_back(word);
      continue;
    }
    word.text = StringRef(word.text).ltrim('-').str();
    std::string name = StringRef(word.text).split('=').first.str();
    if (name == word.text && needsValue(name) && !words.empty()) {
      word.hasVariable |= words.front().hasVariable;
      word.text += "=" + words.consume_front().text;
    }
    Word value{StringRef(word.text).split('=').second.str(), word.hasVariable};

    if (name == "o")
      result.output = value;
    else if (name == "allow-unregistered-dialect" ||
             name == "allow-unregistered-dialects")
      result.allowsUnregistered = !isOneOf(value.text, "0 false False FALSE");
    else if (name == "split-input-file")
      result.splitMarker = expand(value);
    else if (!isDriverFlag(name) && !(needsValue(name) && value.text.empty()))
      result.passes.push_back(expand({"--" + word.text, word.hasVariable}));
  }
  return result;
}

} // namespace misfold::lit
