//===- Control.cpp - PTX branches, calls, returns and traps ---------------===//

#include "backends/devices/ptx/Statement.h"
#include "backends/devices/ptx/Thread.h"

#include <cstring>

namespace misfold::ptx {

static void branch(Thread &thread, const Instruction &instruction) {
  thread.next = &thread.program.instructions[thread.operand(instruction, 0)];
}

/// Executes `brx.idx`. The parser encodes the table as a `bra` past its end,
/// followed by one `bra` for each target, so this jumps to the indexed `bra`.
static void branchByTable(Thread &thread, const Instruction &instruction) {
  uint64_t table = thread.operand(instruction, 1);
  uint64_t row = table + 1 + uint32_t(thread.operand(instruction, 0));
  const Instruction &start = thread.program.instructions[table];
  if (start.execute != branch || row >= thread.operand(start, 0))
    throw Fault(Fault::Trap,
                "the index of a brx.idx is past the end of its branch table",
                topics::trap);
  thread.next = &thread.program.instructions[row];
}

static const Call &callOf(const Thread &thread,
                          const Instruction &instruction) {
  return thread.program.calls[instruction.offset];
}

static void copyParameters(const Thread &thread,
                           std::span<const Extent> sources,
                           std::span<const Extent> targets) {
  for (size_t i = 0; i < sources.size(); ++i)
    std::memmove(thread.frameBytes() + targets[i].start,
                 thread.frameBytes() + sources[i].start, sources[i].size);
}

[[noreturn]] static void failAssert(const Thread &thread, const Call &call) {
  const Extent &message = call.arguments.front();
  uint64_t address = 0;
  std::memcpy(&address, thread.frameBytes() + message.start,
              std::min<size_t>(message.size, sizeof(address)));
  throw Fault(Fault::Trap,
              "an assert failed: " + thread.memory.readString(address),
              topics::assertion);
}

static void call(Thread &thread, const Instruction &instruction) {
  const Call &made = callOf(thread, instruction);
  if (!made.callee)
    failAssert(thread, made);
  for (const Instruction *outer : thread.calls)
    if (callOf(thread, *outer).callee == made.callee)
      throw Fault(Fault::Unsupported,
                  "the emulator has no recursion: " + made.calleeName);
  copyParameters(thread, made.arguments, made.callee->parameters);
  thread.calls.push_back(&instruction);
  thread.next = &thread.program.instructions[made.callee->start];
}

static void exit(Thread &thread, const Instruction &) {
  thread.state = Thread::Exited;
}

static void returnFromCall(Thread &thread, const Instruction &instruction) {
  if (thread.calls.empty())
    return exit(thread, instruction);
  const Call &made = callOf(thread, *thread.calls.back());
  copyParameters(thread, made.callee->results, made.results);
  thread.next = thread.calls.back() + 1;
  thread.calls.pop_back();
}

static void trap(Thread &, const Instruction &) {
  throw Fault(Fault::Trap, "the kernel traps", topics::trap);
}

void addControlInstructions(InstructionSet &set) {
  auto add = [&](std::string_view opcode, std::string_view form,
                 Handler handler) {
    set.add(opcode, [=](Statement &s) {
      s.take("uni");
      s.expect(form);
      return handler;
    });
  };
  add("bra", "l", branch);
  set.add("brx", [](Statement &s) {
    s.take("uni");
    s.require(s.take("idx"));
    s.expect("v,l");
    return branchByTable;
  });
  add("call", "", call);
  add("ret", "", returnFromCall);
  add("exit", "", exit);
  add("trap", "", trap);
}

} // namespace misfold::ptx
