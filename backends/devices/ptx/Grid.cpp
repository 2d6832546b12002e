//===- Grid.cpp - Schedule the threads of a kernel launch -----------------===//

#include "backends/devices/ptx/Grid.h"
#include "backends/devices/ptx/Thread.h"
#include "ir/values/Tensor.h"

#include <algorithm>
#include <cstring>

namespace misfold::ptx {

namespace {
class Grid {
public:
  Grid(const Program &program, const Function &kernel, const Launch &launch,
       const Arena &buffers);

  void runBlock(const Dim3 &position);

  uint64_t executed = 0;
  int64_t globalBytes() const { return memory.globalBytes; }

private:
  void run(Thread &thread);
  void releaseWarp(const Thread &waiting);
  bool releaseBarrier();
  [[noreturn]] void failAt(const Thread &thread, const Fault &fault) const;

  const Program &program;
  const Function &kernel;
  Dim3 blockSize;
  Memory memory;
  /// The initial frame that each thread copies: the program's constants, plus
  /// the sizes and arguments of this launch.
  std::vector<uint64_t> firstFrame;
  std::vector<uint64_t> frames;
  std::vector<Thread> threads;
};
} // namespace

Grid::Grid(const Program &program, const Function &kernel, const Launch &launch,
           const Arena &buffers)
    : program(program), kernel(kernel), blockSize(launch.block),
      memory(program, buffers, launch.sharedBytes), firstFrame(program.frame) {
  memory.allowsReplicatedStores = launch.allowsReplicatedStores;
  size_t count = size_t(blockSize[0]) * blockSize[1] * blockSize[2];
  if (count > kernel.maxThreads)
    throw Fault(Fault::Trap,
                "a block has " + std::to_string(count) + " threads, but " +
                    kernel.name + " allows " +
                    std::to_string(kernel.maxThreads),
                topics::invalidLaunch);

  if (launch.arguments.size() < kernel.parameters.size())
    throw Fault(Fault::Trap,
                "a launch has too few arguments for " + kernel.name,
                topics::invalidLaunch);

  std::ranges::copy(launch.block, &firstFrame[slots::BlockSize]);
  std::ranges::copy(launch.grid, &firstFrame[slots::GridSize]);
  auto argument = launch.arguments.begin();
  for (const Extent &parameter : kernel.parameters)
    std::memcpy(reinterpret_cast<char *>(firstFrame.data()) + parameter.start,
                *argument++, parameter.size);

  frames.resize(count * firstFrame.size());
  threads.reserve(count);
  for (size_t i = 0; i < count; ++i)
    threads.emplace_back(program, memory, &frames[i * firstFrame.size()], i);
}

void Grid::failAt(const Thread &thread, const Fault &fault) const {
  const uint64_t *block = thread.frame + slots::Block;
  throw Fault(fault.kind,
              fault.what() + ("; in thread " + std::to_string(thread.number)) +
                  " of block " + formatIndices(Shape(block, block + 3)) +
                  " of " + kernel.name + ", at " +
                  program.describeLine(thread.next[-1].line),
              fault.topic);
}

void Grid::run(Thread &thread) {
  uint64_t count = 0;
  try {
    for (thread.state = Thread::Running; thread.state == Thread::Running;
         ++count) {
      const Instruction &instruction = *thread.next++;
      if (bool(thread.frame[instruction.guard] & 1) == instruction.guardValue)
        instruction.execute(thread, instruction);
    }
  } catch (const Fault &fault) {
    failAt(thread, fault);
  }
  executed += count;
}

/// `waiting` is at a warp-wide instruction. If every live lane in its member
/// mask has reached a matching instruction, completes it for all of them and
/// makes them runnable.
void Grid::releaseWarp(const Thread &waiting) {
  size_t first = waiting.number - waiting.lane();
  auto warp = std::span(threads).subspan(
      first, std::min<size_t>(warpSize, threads.size() - first));
  Lanes lanes;
  for (const Thread &member : warp) {
    if (!(waiting.wait.key >> member.lane() & 1) ||
        member.state == Thread::Exited)
      continue;
    if (member.state != Thread::AtWarpSync ||
        member.wait.key != waiting.wait.key ||
        member.wait.finish != waiting.wait.finish ||
        member.next[-1].mode != waiting.next[-1].mode)
      return;
    lanes.mask |= 1U << member.lane();
    lanes.values[member.lane()] = member.wait.value;
  }
  for (Thread &member : warp) {
    if (lanes.mask >> member.lane() & 1) {
      member.wait.finish(member, member.next[-1], lanes);
      member.state = Thread::Paused;
    }
  }
}

/// Called when no thread can run. Releases the block-wide barrier, or throws if
/// the live threads do not all wait at the same one. Returns false if all
/// threads have exited.
bool Grid::releaseBarrier() {
  const Thread *first = nullptr;
  for (Thread &thread : threads) {
    if (thread.state == Thread::Exited)
      continue;
    first = first ? first : &thread;
    if (thread.state != Thread::AtBarrier || thread.wait.key != first->wait.key)
      failAt(thread, Fault(Fault::Trap,
                           "deadlock: threads wait at different barriers or "
                           "warp-wide instructions",
                           topics::deadlock));
    if (thread.next != first->next && thread.wait.isAligned)
      failAt(thread, Fault(Fault::Trap,
                           "threads wait at different instructions for an "
                           "aligned barrier: others are at " +
                               program.describeLine(first->next[-1].line),
                           topics::divergentBarrier));
    thread.state = Thread::Paused;
  }
  memory.order.passBarrier();
  return first;
}

void Grid::runBlock(const Dim3 &position) {
  memory.startBlock();
  std::ranges::copy(position, &firstFrame[slots::Block]);
  Dim3 id = {0, 0, 0};
  for (Thread &thread : threads) {
    std::ranges::copy(firstFrame, thread.frame);
    std::ranges::copy(id, thread.frame + slots::Thread);
    thread.frame[slots::Lane] = thread.lane();
    thread.frame[slots::Warp] = thread.number / warpSize;
    thread.calls.clear();
    thread.next = &program.instructions[kernel.start];
    run(thread);
    for (size_t d = 0; d < id.size() && ++id[d] == blockSize[d]; ++d)
      id[d] = 0;
  }

  for (bool progressed = true; progressed || releaseBarrier();) {
    progressed = false;
    for (Thread &thread : threads) {
      if (thread.state == Thread::AtWarpSync)
        releaseWarp(thread);
      if (thread.state == Thread::Paused) {
        run(thread);
        progressed = true;
      }
    }
  }
}

Usage runGrid(const Program &program, const Function &kernel,
              const Launch &launch, const Arena &buffers) {
  Grid grid(program, kernel, launch, buffers);
  for (uint32_t z = 0; z < launch.grid[2]; ++z)
    for (uint32_t y = 0; y < launch.grid[1]; ++y)
      for (uint32_t x = 0; x < launch.grid[0]; ++x)
        grid.runBlock({x, y, z});
  return {0, int64_t(grid.executed), grid.globalBytes()};
}

} // namespace misfold::ptx
