//===- Subprocess.cpp - Running other programs ----------------------------===//

#include "core/Subprocess.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

namespace misfold {

static std::string quote(StringRef word) {
  auto isPlain = [](char c) {
    return llvm::isAlnum(c) || StringRef("-_=./:,+%@").contains(c);
  };
  if (!word.empty() && llvm::all_of(word, isPlain))
    return word.str();
  // Leave a flag's name outside the quotes, as people write it.
  size_t start = word.find('=') + 1;
  if (!llvm::all_of(word.take_front(start), isPlain))
    start = 0;
  std::string text = word.take_front(start).str() + "'";
  for (char c : word.drop_front(start))
    text += c == '\'' ? R"('"'"')" : std::string(1, c);
  return text + "'";
}

std::string shellCommand(ArrayRef<std::string> arguments) {
  return llvm::join(llvm::map_range(arguments, quote), " ");
}

Error writeFile(StringRef path, StringRef contents) {
  return llvm::writeToOutput(path, [&](raw_ostream &os) {
    os << contents;
    return Error::success();
  });
}

Expected<std::unique_ptr<TemporaryFile>>
TemporaryFile::create(StringRef contents) {
  auto file = std::make_unique<TemporaryFile>();
  if (auto code = llvm::sys::fs::createTemporaryFile("misfold", "", file->name))
    return makeError("cannot create a temporary file: " + code.message());
  if (Error error = writeFile(file->name, contents))
    return error;
  return file;
}

TemporaryFile::~TemporaryFile() { ::remove(name.c_str()); }

std::string TemporaryFile::read() const {
  auto buffer = llvm::MemoryBuffer::getFile(name);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

Expected<ProgramResult> runProgram(ArrayRef<std::string> arguments,
                                   StringRef input, unsigned seconds) {
  auto program = llvm::sys::findProgramByName(arguments.front());
  if (!program)
    return makeError("cannot find " + arguments.front());

  std::array<std::unique_ptr<TemporaryFile>, 3> streams;
  for (auto [i, stream] : llvm::enumerate(streams))
    if (Error error = TemporaryFile::create(i ? "" : input).moveInto(stream))
      return error;

  std::string message;
  bool notStarted = false;
  int status = llvm::sys::ExecuteAndWait(
      *program, llvm::to_vector_of<StringRef>(arguments), std::nullopt,
      {streams[0]->path(), streams[1]->path(), streams[2]->path()}, seconds,
      /*MemoryLimit=*/0, &message, &notStarted);
  if (notStarted)
    return makeError("cannot run " + *program + ": " + message);
  return ProgramResult{status, streams[1]->read(), streams[2]->read()};
}

} // namespace misfold
