//===- PassList.cpp - The passes that an opt tool lists -------------------===//

#include "compiler/tool/PassList.h"

#include "compiler/Toolchain.h"

namespace misfold {

/// The flags in the output of `command` that are indented by exactly `indent`.
static std::vector<std::string> listFlags(const Command &command,
                                          StringRef indent) {
  Expected<ProgramResult> list = runProgram(command, "", {.megabytes = 0});
  if (!list)
    llvm::reportFatalUsageError(list.takeError());
  std::vector<std::string> names;
  for (StringRef line : llvm::split(list->output, '\n'))
    if (line.consume_front(indent) && line.consume_front("--"))
      names.push_back(line.split(' ').first.str());
  return names;
}

const llvm::StringSet<> &stockPasses() {
  // In the help text, only passes and pipelines are indented by six spaces.
  static const llvm::StringSet<> names(
      llvm::from_range, listFlags({Toolchain().opt(), "--help"}, "      "));
  return names;
}

std::vector<std::string> listUsersPasses(Command tool) {
  tool.emplace_back("--list-passes");
  std::vector<std::string> names = listFlags(tool, "  ");
  std::erase_if(names,
                [](StringRef name) { return stockPasses().contains(name); });
  return names;
}

} // namespace misfold
