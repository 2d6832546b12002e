//===- FullDisk.cpp - A disk that fills up, for LD_PRELOAD ----------------===//
//
// A process can add $FULL_DISK_BYTES to the files under $FULL_DISK. After that,
// writes that would make one longer fail as they do on a full disk.
//
//===----------------------------------------------------------------------===//

#include <cerrno>
#include <cstdlib>
#include <string>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool hasRoom(int file, off_t start, size_t size) {
  static const char *folder = std::getenv("FULL_DISK");
  static const char *bytes = std::getenv("FULL_DISK_BYTES");
  static off_t room = bytes ? std::strtol(bytes, nullptr, 10) : 0;
  struct stat status{};
  std::string path(4096, '\0');
  std::string link = "/proc/self/fd/" + std::to_string(file);
  if (!folder || fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ||
      readlink(link.c_str(), path.data(), path.size()) < 0 ||
      !path.starts_with(folder))
    return true;
  off_t growth = start + off_t(size) - status.st_size;
  if (growth <= 0)
    return true;
  room -= growth;
  if (room >= 0)
    return true;
  errno = ENOSPC;
  return false;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" ssize_t write(int file, const void *bytes, size_t size) {
  return hasRoom(file, lseek(file, 0, SEEK_CUR), size)
             ? syscall(SYS_write, file, bytes, size)
             : -1;
}

extern "C" ssize_t pwrite64(int file, const void *bytes, size_t size,
                            off64_t start) {
  return hasRoom(file, start, size)
             ? syscall(SYS_pwrite64, file, bytes, size, start)
             : -1;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
