//===- Heap.cpp - Memory that notices when it is misused ------------------===//

#include "backends/cpu/Heap.h"

#include "ir/MLIR.h"

#include <sys/mman.h>
#include <unistd.h>

namespace misfold {

/// The size of a room, and of the guard between two. Pages divide it.
static constexpr size_t roomSize = 64 << 10;
static constexpr size_t maxRooms = 256;
static constexpr size_t reservedSize = (2 * maxRooms + 1) * roomSize;
static constexpr size_t redZone = 256;
/// A program that touches more forbidden pages has run away.
static constexpr unsigned maxTolerated = 64;

static void protect(char *start, size_t size, int rights) {
  if (mprotect(start, size, rights) != 0)
    llvm::report_bad_alloc_error("cannot guard the kernel's memory");
}

GuardedHeap::GuardedHeap()
    : reservation(
          static_cast<char *>(mmap(nullptr, reservedSize, PROT_NONE,
                                   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
  if (reservation == MAP_FAILED)
    llvm::report_bad_alloc_error("cannot reserve the kernel's memory");
}

GuardedHeap::~GuardedHeap() { munmap(reservation, reservedSize); }

char *GuardedHeap::roomAt(size_t number) const {
  return reservation + (2 * number + 1) * roomSize;
}

void GuardedHeap::reset(Layout next) {
  if (std::exchange(tolerated, 0) > 0) {
    protect(reservation, reservedSize, PROT_NONE);
    opened = 0;
  }
  for (size_t number = 0; number < std::min(rooms.size(), opened); ++number)
    if (rooms[number].isFreed)
      protect(roomAt(number), roomSize, PROT_READ | PROT_WRITE);
  rooms.clear();
  arguments = 0;
  overflow.releaseAll();
  overflowed.clear();
  firstFault.reset();
  layout = next;
}

void *GuardedHeap::allocate(size_t size, size_t alignment) {
  if (size > capacity() || alignment > capacity())
    return nullptr;
  auto alignDown = [&](char *address) {
    return address - reinterpret_cast<uintptr_t>(address) % alignment;
  };
  size_t padded = size + alignment + 2 * redZone;
  Block block{nullptr, size, redZone, redZone};
  if (rooms.size() < maxRooms && padded <= roomSize) {
    char *room = roomAt(rooms.size()), *end = room + roomSize;
    if (opened == rooms.size())
      protect(roomAt(opened++), roomSize, PROT_READ | PROT_WRITE);
    block.start =
        alignDown(layout.guardsEnd ? end - size : room + alignment - 1);
    block.before = std::min<size_t>(redZone, block.start - room);
    block.after = std::min<size_t>(redZone, end - block.start - size);
    rooms.push_back(block);
  } else {
    auto *space = static_cast<char *>(overflow.allocate(padded));
    if (!space)
      return nullptr;
    block.start = alignDown(space + redZone + alignment - 1);
    block.before = block.start - space;
    overflowed.emplace(block.start, block);
  }
  std::memset(block.start - block.before, layout.fill,
              block.before + size + block.after);
  return block.start;
}

/// The block in the room that is nearest to `address`, of those in use.
GuardedHeap::Block *GuardedHeap::roomNear(const char *address) {
  uintptr_t offset = reinterpret_cast<uintptr_t>(address) -
                     reinterpret_cast<uintptr_t>(reservation);
  if (offset >= reservedSize || rooms.empty())
    return nullptr;
  size_t number =
      (std::max(offset, roomSize / 2) - roomSize / 2) / (2 * roomSize);
  return &rooms[std::min(number, rooms.size() - 1)];
}

void GuardedHeap::release(void *pointer) {
  auto *start = static_cast<char *>(pointer);
  if (!start)
    return;
  if (auto entry = overflowed.extract(start)) {
    const Block &block = entry.mapped();
    inspect(block);
    std::memset(start, layout.fill, block.size);
    return overflow.release(start - block.before);
  }
  Block *block = roomNear(start);
  if (!block || block->start != start)
    return note("frees memory that is not allocated", "invalid free");
  if (block->isFreed)
    return note("frees " + describe(*block) + " twice", "double free");
  inspect(*block);
  block->isFreed = true;
  protect(roomAt(block - rooms.data()), roomSize, PROT_NONE);
}

std::string GuardedHeap::describe(const Block &block) const {
  bool isArgument =
      llvm::any_of(ArrayRef(rooms).take_front(arguments),
                   [&](const Block &argument) { return &argument == &block; });
  return formatv("an {0} of {1} bytes", isArgument ? "argument" : "allocation",
                 block.size);
}

void GuardedHeap::note(std::string reason, std::string_view sort) {
  if (!firstFault)
    firstFault = {Verdict::Undefined, std::move(reason), std::string(sort)};
}

void GuardedHeap::noteOutside(const Block &block, const char *address,
                              std::string_view access) {
  note(formatv("{0} at offset {1} of {2}", access, address - block.start,
               describe(block)),
       "out-of-bounds access");
}

bool GuardedHeap::tolerate(char *address, std::string_view access) {
  const Block *block = roomNear(address);
  if (!block)
    return false;
  if (block->isFreed && address >= block->start &&
      address < block->start + block->size)
    note(formatv("{0} {1} that has been freed", access, describe(*block)),
         "use after free");
  else
    noteOutside(*block, address, access);
  size_t page = getpagesize();
  return ++tolerated <= maxTolerated &&
         mprotect(address - (address - reservation) % page, page,
                  PROT_READ | PROT_WRITE) == 0;
}

void GuardedHeap::inspect(const Block &block) {
  for (StringRef zone : {StringRef(block.start + block.size, block.after),
                         StringRef(block.start - block.before, block.before)})
    if (zone.count(char(layout.fill)) != zone.size())
      noteOutside(block, zone.ltrim(char(layout.fill)).begin(), "writes");
}

void GuardedHeap::inspect() {
  for (const Block &block : rooms)
    if (!block.isFreed)
      inspect(block);
  for (const Block &block : llvm::make_second_range(overflowed))
    inspect(block);
}

} // namespace misfold
