//===- Heap.cpp - A heap that detects invalid accesses and frees ----------===//

#include "backends/cpu/Heap.h"

#include "ir/MLIR.h"

#include <sys/mman.h>
#include <unistd.h>

namespace misfold {

/// The size of a slot, and also of the guard region between two slots. It is a
/// multiple of every page size in use.
static constexpr size_t slotSize = 64 << 10;
static constexpr size_t maxSlots = 256;
static constexpr size_t reservedSize = (2 * maxSlots + 1) * slotSize;
static constexpr size_t redZone = 256;
/// A run that faults on more pages than this is probably in a runaway loop, and
/// is not resumed again.
static constexpr unsigned maxHandledFaults = 64;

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

char *GuardedHeap::slotAddress(size_t number) const {
  return reservation + (2 * number + 1) * slotSize;
}

void GuardedHeap::reset(Layout next) {
  // handleFault() has unprotected some guard pages, so protect everything
  // again.
  if (std::exchange(handledFaults, 0) > 0) {
    protect(reservation, reservedSize, PROT_NONE);
    accessibleSlots = 0;
  }
  for (size_t number = 0; number < std::min(slots.size(), accessibleSlots);
       ++number)
    if (slots[number].isFreed)
      protect(slotAddress(number), slotSize, PROT_READ | PROT_WRITE);
  slots.clear();
  argumentCount = 0;
  fallbackArena.releaseAll();
  fallbackBlocks.clear();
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
  if (slots.size() < maxSlots && padded <= slotSize) {
    char *slot = slotAddress(slots.size()), *end = slot + slotSize;
    if (accessibleSlots == slots.size())
      protect(slotAddress(accessibleSlots++), slotSize, PROT_READ | PROT_WRITE);
    block.start =
        alignDown(layout.guardsEnd ? end - size : slot + alignment - 1);
    block.redZoneBefore = std::min<size_t>(redZone, block.start - slot);
    block.redZoneAfter = std::min<size_t>(redZone, end - block.start - size);
    slots.push_back(block);
  } else {
    auto *space = static_cast<char *>(fallbackArena.allocate(padded));
    if (!space)
      return nullptr;
    block.start = alignDown(space + redZone + alignment - 1);
    block.redZoneBefore = block.start - space;
    fallbackBlocks.emplace(block.start, block);
  }
  std::memset(block.start - block.redZoneBefore, layout.fill,
              block.redZoneBefore + size + block.redZoneAfter);
  return block.start;
}

/// The block whose slot is nearest to `address`, among the slots used in this
/// run. Null if the address is outside the heap or no slot is in use.
GuardedHeap::Block *GuardedHeap::nearestBlock(const char *address) {
  uintptr_t offset = reinterpret_cast<uintptr_t>(address) -
                     reinterpret_cast<uintptr_t>(reservation);
  if (offset >= reservedSize || slots.empty())
    return nullptr;
  size_t number =
      (std::max(offset, slotSize / 2) - slotSize / 2) / (2 * slotSize);
  return &slots[std::min(number, slots.size() - 1)];
}

void GuardedHeap::release(void *pointer) {
  auto *start = static_cast<char *>(pointer);
  if (!start)
    return;
  if (auto entry = fallbackBlocks.extract(start)) {
    const Block &block = entry.mapped();
    checkRedZones(block);
    std::memset(start, layout.fill, block.size);
    return fallbackArena.release(start - block.redZoneBefore);
  }
  Block *block = nearestBlock(start);
  if (!block || block->start != start)
    return recordFault("frees memory that is not allocated", "invalid free");
  if (block->isFreed)
    return recordFault("frees " + describe(*block) + " twice", "double free");
  checkRedZones(*block);
  block->isFreed = true;
  protect(slotAddress(block - slots.data()), slotSize, PROT_NONE);
}

std::string GuardedHeap::describe(const Block &block) const {
  bool isArgument =
      llvm::any_of(ArrayRef(slots).take_front(argumentCount),
                   [&](const Block &argument) { return &argument == &block; });
  return formatv("an {0} of {1} bytes", isArgument ? "argument" : "allocation",
                 block.size);
}

void GuardedHeap::recordFault(std::string reason, std::string_view category) {
  if (!firstFault)
    firstFault = {Verdict::Undefined, std::move(reason), std::string(category)};
}

void GuardedHeap::recordOutOfBounds(const Block &block, const char *address,
                                    std::string_view access) {
  recordFault(formatv("{0} at offset {1} of {2}", access, address - block.start,
                      describe(block)),
              "out-of-bounds access");
}

bool GuardedHeap::handleFault(char *address, std::string_view access) {
  const Block *block = nearestBlock(address);
  if (!block)
    return false;
  if (block->isFreed && address >= block->start &&
      address < block->start + block->size)
    recordFault(
        formatv("{0} {1} that has been freed", access, describe(*block)),
        "use after free");
  else
    recordOutOfBounds(*block, address, access);
  size_t page = getpagesize();
  return ++handledFaults <= maxHandledFaults &&
         mprotect(address - (address - reservation) % page, page,
                  PROT_READ | PROT_WRITE) == 0;
}

void GuardedHeap::checkRedZones(const Block &block) {
  for (StringRef zone :
       {StringRef(block.start + block.size, block.redZoneAfter),
        StringRef(block.start - block.redZoneBefore, block.redZoneBefore)})
    if (zone.count(char(layout.fill)) != zone.size())
      recordOutOfBounds(block, zone.ltrim(char(layout.fill)).begin(), "writes");
}

void GuardedHeap::checkRedZones() {
  for (const Block &block : slots)
    if (!block.isFreed)
      checkRedZones(block);
  for (const Block &block : llvm::make_second_range(fallbackBlocks))
    checkRedZones(block);
}

} // namespace misfold
