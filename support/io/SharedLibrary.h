//===- SharedLibrary.h - Loading a shared object from memory --------------===//

#ifndef MISFOLD_SUPPORT_IO_SHAREDLIBRARY_H
#define MISFOLD_SUPPORT_IO_SHAREDLIBRARY_H

#include <string>
#include <string_view>

namespace misfold {

/// A shared object that is loaded from bytes in memory, with no file on disk.
class SharedLibrary {
public:
  /// Throws std::system_error if the system cannot hold a copy of `bytes`. If
  /// the dynamic loader rejects them, find() returns null.
  explicit SharedLibrary(std::string_view bytes);
  SharedLibrary(const SharedLibrary &) = delete;
  ~SharedLibrary();

  /// The address of `symbol`. If that is null, dlerror() says why.
  void *find(const std::string &symbol) const;

private:
  /// Stays open while the library is loaded. dlopen() knows a library by its
  /// path, /proc/self/fd/N, so the next one must not get the same N.
  int file;
  void *handle = nullptr;
};

} // namespace misfold

#endif // MISFOLD_SUPPORT_IO_SHAREDLIBRARY_H
