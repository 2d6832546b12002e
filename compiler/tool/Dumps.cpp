//===- Dumps.cpp - A compiler that prints its IR before each pass ---------===//

#include "compiler/tool/Dumps.h"

#include "compiler/isolation/CrashContext.h"
#include "compiler/tool/ToolFailure.h"
#include "compiler/tool/Tools.h"

namespace misfold {

static constexpr llvm::StringLiteral marker = "// -----// IR Dump Before ";

/// The flag in "Name: flag{options} ..." or in "Name (flag) ...".
static StringRef passOf(StringRef heading) {
  StringRef flag = heading.split(": ").second;
  if (heading.find(" (") < heading.find(": "))
    flag = heading.split(" (").second;
  return flag.substr(0, flag.find_first_of("{() "));
}

DumpedRun::DumpedRun(const Command &command, StringRef input, double seconds)
    : result(
          runTool(command, input, {.seconds = seconds, .mergesErrors = true})) {
  SmallVector<StringRef> parts;
  StringRef(result.output).split(parts, marker);
  for (StringRef part : llvm::drop_begin(parts)) {
    auto [heading, ir] = part.split('\n');
    dumps.push_back({passOf(heading).str(), ir.trim().str()});
  }
  const auto *first = llvm::find_if(
      parts, [](StringRef part) { return part.contains("error: "); });
  if (first == parts.end() || failureOf(result))
    first = &parts.back();
  result.errors = *first;
  if (first != parts.begin())
    last = dumps[first - parts.begin() - 1].pass;
  if (!failureOf(result))
    result.output = parts.back().str();
}

std::vector<Snapshot> DumpedRun::changes() const {
  std::vector<Snapshot> changed;
  for (auto [before, after] :
       llvm::zip(dumps, llvm::drop_begin(dumps, !dumps.empty())))
    if (before.ir != after.ir)
      changed.push_back({before.pass, after.ir});
  return changed;
}

double compilerSeconds() {
  double limit = crashContext().timeLimit;
  return limit > 0 ? 10 + 5 * limit : RunOptions().seconds;
}

} // namespace misfold
