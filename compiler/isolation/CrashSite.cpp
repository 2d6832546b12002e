//===- CrashSite.cpp - Where in the compiler a worker has died ------------===//

#include "compiler/isolation/CrashSite.h"

#include "ir/verdict/CrashContext.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <dlfcn.h>
#include <unwind.h>

namespace misfold {

/// The top frame is often an accessor that many bugs crash in, so its callers
/// count too.
static constexpr size_t framesToName = 3;
static constexpr llvm::StringLiteral siteOpening = " [at ";

static CrashSite *watchedSite = nullptr;

void CrashSite::onFatalSignal(int signal) {
  // Unlike backtrace(), this does not allocate, so a damaged heap is no harm.
  auto addFrame = [](_Unwind_Context *context, void *) {
    CrashSite &site = *watchedSite;
    site.frames[site.count++] = _Unwind_GetIP(context);
    return site.count < site.frames.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  if (crashContext().phase == Phase::Compile)
    _Unwind_Backtrace(addFrame, nullptr);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void CrashSite::watch() {
  watchedSite = this;
  for (int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP})
    std::signal(signal, onFatalSignal);
}

std::string CrashSite::str() const {
  SmallVector<std::string> names;
  // Skip frame 0, which is onFatalSignal() itself.
  for (size_t i = 1; i < count && names.size() < framesToName; ++i) {
    Dl_info info{};
    if (!dladdr(std::bit_cast<void *>(frames[i]), &info))
      break;
    // These libraries have the frames of the signal's delivery, of abort(), of
    // an uncaught exception and of report_fatal_error().
    StringRef library = llvm::sys::path::filename(info.dli_fname);
    if (llvm::is_contained({"libc", "libstdc++", "libgcc_s", "libLLVM"},
                           library.split('.').first))
      continue;
    std::string name =
        info.dli_sname ? llvm::demangle(info.dli_sname) : library.str();
    void *start = info.dli_sname ? info.dli_saddr : info.dli_fbase;
    names.push_back(formatv("{0}+{1:x}",
                            name.substr(0, name.find_first_of("<(")),
                            frames[i] - std::bit_cast<uintptr_t>(start)));
  }
  return names.size() < framesToName
             ? ""
             : siteOpening.str() + llvm::join(names, " < ") + "]";
}

StringRef CrashSite::findIn(StringRef reason) {
  return reason.ends_with("]") ? reason.substr(reason.rfind(siteOpening)) : "";
}

} // namespace misfold
