//===- SharedLibrary.cpp - Loading a shared object from memory ------------===//

#include "support/io/SharedLibrary.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <system_error>
#include <unistd.h>

namespace misfold {

SharedLibrary::SharedLibrary(std::string_view bytes)
    : file(memfd_create("misfold-library", MFD_CLOEXEC)) {
  if (file < 0 || write(file, bytes.data(), bytes.size()) != std::ssize(bytes))
    throw std::system_error(errno, std::generic_category(),
                            "cannot load a shared library from memory");
  handle = dlopen(("/proc/self/fd/" + std::to_string(file)).c_str(), RTLD_NOW);
}

SharedLibrary::~SharedLibrary() {
  if (handle)
    dlclose(handle);
  close(file);
}

void *SharedLibrary::find(const std::string &symbol) const {
  return handle ? dlsym(handle, symbol.c_str()) : nullptr;
}

} // namespace misfold
