//===- Memory.cpp - Checked memory accesses for one kernel launch ---------===//

#include "backends/devices/ptx/Memory.h"
#include "backends/devices/ptx/Thread.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace misfold::ptx {

static std::string nameOf(Space space) {
  return space == Space::Shared  ? "shared"
         : space == Space::Local ? "local"
                                 : "global";
}

Memory::Memory(const Program &program, const Arena &buffers,
               uint32_t sharedBytes)
    : program(program) {
  global.reserve(buffers.blocks().size() + program.globals.size());
  for (auto [start, size] : buffers.blocks())
    global.push_back({{reinterpret_cast<uint64_t>(start), size}, start});
  for (size_t i = 0; i < program.globals.size(); ++i) {
    char *storage = program.globalBytes[i].get();
    const Extent &extent = program.globals[i];
    global.push_back({extent, storage + (extent.start -
                                         reinterpret_cast<uint64_t>(storage))});
  }
  std::ranges::sort(global, {},
                    [](const Buffer &buffer) { return buffer.extent.start; });

  std::vector<Extent> extents = program.shared;
  if (sharedBytes > 0)
    extents.push_back({program.frame[slots::DynamicShared], sharedBytes});
  for (const Extent &extent : extents)
    shared.push_back({extent, sharedStorage
                                  .emplace_back(extent.size + sizeof(uint64_t),
                                                Arena::fillPattern)
                                  .data()});
  for (const Extent &extent : program.locals)
    local.push_back({extent});
}

void Memory::startBlock() {
  order.startBlock();
  for (Buffer &buffer : shared) {
    std::memset(buffer.bytes, Arena::fillPattern, buffer.extent.size);
    buffer.histories.clear();
    buffer.inFlight.clear();
  }
}

Space Memory::resolve(Space space, uint64_t address) {
  if (space != Space::Generic)
    return space;
  for (Space windowed : {Space::Shared, Space::Local})
    if (address >> 32 == windowOf(windowed) >> 32)
      return windowed;
  return Space::Global;
}

/// The last buffer in `space` that starts at or before `address`, or null.
Memory::Buffer *Memory::bufferAtOrBefore(Space space, uint64_t address) {
  std::vector<Buffer> &buffers = space == Space::Global   ? global
                                 : space == Space::Shared ? shared
                                                          : local;
  auto after = std::ranges::upper_bound(
      buffers, address, {}, [](const Buffer &x) { return x.extent.start; });
  return after == buffers.begin() ? nullptr : &after[-1];
}

Memory::Place Memory::find(Thread &thread, Space space, uint64_t address,
                           unsigned size, bool isPlainStore) {
  // Parameter accesses have constant offsets, which were bounds-checked when
  // the instruction was decoded.
  if (space == Space::Parameter)
    return {space, nullptr, 0, thread.frameBytes() + address};

  space = resolve(space, address);
  // Shared and local addresses have 32 bits. Drop the rest, which holds the
  // generic window or the leftover upper half of a 32-bit register.
  if (space != Space::Global)
    address = uint32_t(address);

  // Messages give offsets and never addresses, which differ from run to run.
  Buffer *buffer = bufferAtOrBefore(space, address);
  uint64_t offset = buffer ? address - buffer->extent.start : UINT32_MAX;
  auto describe = [&] {
    std::string what = "an access of " + std::to_string(size) + " bytes is ";
    if (!buffer || offset >= buffer->extent.size + (1 << 20))
      return what + "in no " + nameOf(space) + " buffer";
    return what + "at byte " + std::to_string(offset) + " of a " +
           nameOf(space) + " buffer of " + std::to_string(buffer->extent.size);
  };
  // A sub-word atomic is lowered to a load and a compare-and-swap of the whole
  // 32-bit word, which may extend past the end of the buffer.
  bool isLastWord = size == 4 && !isPlainStore && program.hasWordAtomics;
  // LLVM widens a load of three elements to four if it knows the alignment, as
  // it does for a shared variable.
  bool isWidened = space == Space::Shared && !isPlainStore && buffer &&
                   size >= 8 &&
                   buffer->extent.size - offset == uint64_t(size) / 4 * 3;
  if (!buffer || offset >= buffer->extent.size ||
      (size > buffer->extent.size - offset && !isLastWord && !isWidened))
    throw Fault(Fault::Trap, "out of bounds: " + describe(),
                topics::outOfBounds);
  if (address & (size - 1))
    throw Fault(Fault::Trap, "misaligned: " + describe(),
                offset & (size - 1) ? topics::misaligned
                                    : topics::underAligned);

  if (space == Space::Local)
    return {space, nullptr, 0, thread.frameBytes() + address};
  return {space, buffer, offset, buffer->bytes + offset};
}

static const char *raceTopic(Space space, History::Race::Kind kind) {
  bool isBetweenStores = kind == History::Race::StoreStore;
  if (kind == History::Race::NoProxyFence)
    return topics::missingProxyFence;
  if (space == Space::Shared)
    return isBetweenStores ? topics::sharedStoreRace : topics::sharedLoadRace;
  return isBetweenStores ? topics::globalStoreRace : topics::globalLoadRace;
}

void Memory::checkForRace(const Thread &thread, uint32_t line,
                          const Place &place, unsigned size,
                          History::Effect effect) {
  std::vector<History> &histories = place.buffer->histories;
  uint64_t position =
      place.buffer->extent.start % History::chunkSize + place.offset;
  size_t chunk = position / History::chunkSize;
  if (chunk >= histories.size())
    histories.resize(chunk + 1);
  History::Exemption exemption = !replicatesValues ? History::None
                                 : place.space == Space::Shared
                                     ? History::SameInstruction
                                     : History::EarlierLoad;
  std::optional<History::Race> race = histories[chunk].record(
      order, position % History::chunkSize, size, effect,
      {order.now(), line, thread.number, thread.passedStores}, exemption);
  if (!race)
    return;
  if (hasFences)
    throw Fault(Fault::Unsupported,
                "the emulator cannot tell whether fences prevent a race");
  throw Fault(
      Fault::Race,
      (race->kind == History::Race::NoProxyFence
           ? "no fence.proxy.async prevents a race on byte "
           : "a race on byte ") +
          std::to_string(place.offset) + " of a " + nameOf(place.space) +
          " buffer, with thread " + std::to_string(race->earlier.thread) +
          (order.isInThisBlock(race->earlier) ? "" : " of another block") +
          " at " + program.describeLine(race->earlier.line),
      raceTopic(place.space, race->kind));
}

void Memory::checkInFlight(const Place &place, unsigned size,
                           bool isStore) const {
  const std::vector<InFlight> &words = place.buffer->inFlight;
  if (words.empty())
    return;
  for (uint64_t at = place.offset; at < place.offset + size; at += 4)
    if (const InFlight &word = words[at / 4];
        word.stores || (isStore && word.loads))
      throw Fault(Fault::Race,
                  "a race on byte " + std::to_string(at) +
                      " of a shared buffer, with no wait for " +
                      program.describeLine(word.line),
                  topics::missingWait);
}

void Memory::countInFlight(const Place &place, const AsyncAccess &access,
                           int change) {
  std::vector<InFlight> &words = place.buffer->inFlight;
  words.resize(place.buffer->extent.size / 4 + 3);
  for (uint64_t at = place.offset; at < place.offset + access.size; at += 4) {
    InFlight &word = words[at / 4];
    (access.isStore ? word.stores : word.loads) += change;
    if (change > 0)
      word.line = access.line;
  }
}

static History::Effect effectOfStore(const char *old,
                                     std::span<const char> bytes) {
  return std::memcmp(old, bytes.data(), bytes.size()) == 0
             ? History::SameStore
             : History::ChangingStore;
}

void Memory::load(Thread &thread, const Instruction &instruction,
                  uint64_t address, std::span<char> bytes) {
  Place place = find(thread, instruction.space, address, bytes.size(),
                     /*isPlainStore=*/false);
  if (place.buffer) {
    checkInFlight(place, bytes.size(), /*isStore=*/false);
    checkForRace(thread, instruction.line, place, bytes.size(), History::Load);
  }
  globalBytes += place.space == Space::Global ? std::ssize(bytes) : 0;
  std::memcpy(bytes.data(), place.bytes, bytes.size());
}

void Memory::store(Thread &thread, const Instruction &instruction,
                   uint64_t address, std::span<const char> bytes,
                   bool isAtomic) {
  Place place =
      find(thread, instruction.space, address, bytes.size(), !isAtomic);
  globalBytes += place.space == Space::Global ? std::ssize(bytes) : 0;
  if (place.buffer) {
    checkInFlight(place, bytes.size(), /*isStore=*/true);
    checkForRace(thread, instruction.line, place, bytes.size(),
                 isAtomic ? History::Load : effectOfStore(place.bytes, bytes));
  }
  std::memcpy(place.bytes, bytes.data(), bytes.size());
}

AsyncAccess Memory::startCopy(Thread &thread, uint32_t line, uint64_t to,
                              uint64_t from, unsigned size,
                              unsigned sourceSize) {
  if (sourceSize > size)
    throw Fault(Fault::Trap,
                "out of bounds: cp.async reads more than it copies",
                topics::outOfBounds);
  if (sourceSize > 0 && from % size != 0)
    throw Fault(Fault::Trap, "the source of a cp.async is misaligned",
                topics::misaligned);
  std::array<char, 16> storage{};
  std::span bytes(storage.data(), size);
  // Accesses have sizes that are powers of two.
  Instruction reader{.space = Space::Global, .line = line};
  for (unsigned done = 0, part; done < sourceSize; done += part) {
    part = std::bit_floor(sourceSize - done);
    load(thread, reader, from + done, bytes.subspan(done, part));
  }

  Place place = find(thread, Space::Shared, to, size, /*isPlainStore=*/true);
  History::Effect effect = effectOfStore(place.bytes, bytes);
  // Several threads may make the same copy.
  const std::vector<InFlight> &words = place.buffer->inFlight;
  if (effect != History::SameStore || words.empty() ||
      words[place.offset / 4].line != line)
    checkInFlight(place, size, /*isStore=*/true);
  checkForRace(thread, line, place, size, effect);
  std::ranges::copy(bytes, place.bytes);
  AsyncAccess access{uint32_t(to), size, line, /*isStore=*/true};
  countInFlight(place, access, 1);
  return access;
}

AsyncAccess Memory::startLoad(Thread &thread, uint32_t line, uint64_t address,
                              std::span<char> bytes) {
  AsyncAccess access{uint32_t(address), uint32_t(bytes.size()), line,
                     /*isStore=*/false};
  Place place = find(thread, Space::Shared, address, access.size,
                     /*isPlainStore=*/false);
  checkInFlight(place, access.size, /*isStore=*/false);
  checkForRace(thread, line, place, access.size, History::ProxyLoad);
  std::memcpy(bytes.data(), place.bytes, access.size);
  countInFlight(place, access, 1);
  return access;
}

void Memory::complete(Thread &thread, const AsyncAccess &access) {
  Place place =
      find(thread, Space::Shared, access.address, access.size, access.isStore);
  countInFlight(place, access, -1);
  checkForRace(thread, access.line, place, access.size,
               access.isStore ? History::CompletedStore : History::Load);
}

std::string Memory::readString(uint64_t address) {
  Buffer *buffer = bufferAtOrBefore(Space::Global, address);
  if (!buffer || address - buffer->extent.start >= buffer->extent.size)
    return "";
  uint64_t offset = address - buffer->extent.start;
  const char *start = buffer->bytes + offset;
  return {start, strnlen(start, buffer->extent.size - offset)};
}

} // namespace misfold::ptx
