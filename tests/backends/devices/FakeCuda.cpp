//===- FakeCuda.cpp - A libcuda that runs on the emulator -----------------===//
//
// It lets the tests drive `--device cuda` with no GPU. Like the real driver it
// is of no use after a fork or a fault, and its kernels see only the memory
// that it has handed out. It shows nothing about real hardware.
//
// FAKE_CUDA_CHIP is its compute capability, and FAKE_CUDA_FAIL a call that is
// to fail. With FAKE_CUDA_EDIT=OLD,NEW it replaces text in the PTX, as if it
// were hardware that differs from the emulator.
//
//===----------------------------------------------------------------------===//

#include "backends/devices/ptx/Emulator.h"

#include <cstring>
#include <cuda.h>
#include <unistd.h>

using namespace misfold;

// NOLINTBEGIN(readability-identifier-naming): cuda.h has named these.
struct CUmod_st {
  std::unique_ptr<DeviceModule> code;
  std::string kernel;
};
/// Each launch takes a millisecond.
struct CUevent_st {
  int launches = 0;
};
// NOLINTEND(readability-identifier-naming)

/// The driver is not told how many a launch has.
static constexpr size_t maxArguments = 4096;

static pid_t owner = 0;
static int launches = 0;
static bool hasContext = false;
static CUresult stickyError = CUDA_SUCCESS;

static Device &emulator() {
  static ptx::Emulator device;
  return device;
}

static std::string setting(const char *name, const char *otherwise = "") {
  const char *value = std::getenv(name);
  return value ? value : otherwise;
}

template <typename Action>
static CUresult answer(const char *call, bool needsContext, Action action) {
  if (owner != getpid())
    return CUDA_ERROR_NOT_INITIALIZED;
  if (needsContext && !hasContext)
    return CUDA_ERROR_INVALID_CONTEXT;
  if (std::string fails = setting("FAKE_CUDA_FAIL");
      !fails.empty() && std::string_view(call).starts_with(fails))
    return CUDA_ERROR_UNKNOWN;
  if (stickyError != CUDA_SUCCESS)
    return stickyError;
  action();
  return CUDA_SUCCESS;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
CUresult cuGetErrorName(CUresult error, const char **name) {
  *name = error == CUDA_ERROR_ILLEGAL_ADDRESS ? "CUDA_ERROR_ILLEGAL_ADDRESS"
          : error == CUDA_ERROR_UNKNOWN       ? "CUDA_ERROR_UNKNOWN"
                                              : nullptr;
  return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuInit(unsigned) {
  owner = owner ? owner : getpid();
  return answer(__func__, false, [] {});
}

CUresult cuDriverGetVersion(int *version) {
  return answer(__func__, false, [&] { *version = 12040; });
}

CUresult cuDeviceGet(CUdevice *device, int) {
  return answer(__func__, false, [&] { *device = 0; });
}

CUresult cuDeviceGetName(char *name, int size, CUdevice) {
  return answer(__func__, false, [&] { std::strncpy(name, "Fake GPU", size); });
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute which, CUdevice) {
  int chip = std::stoi(setting("FAKE_CUDA_CHIP", "90"));
  bool isMajor = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
  return answer(__func__, false,
                [&] { *value = isMajor ? chip / 10 : chip % 10; });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice, unsigned) {
  return answer(__func__, false, [] {});
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice) {
  return answer(__func__, false,
                [&] { *context = reinterpret_cast<CUcontext>(&emulator()); });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return answer(__func__, false, [&] { hasContext = context; });
}

CUresult cuCtxSynchronize() {
  return answer(__func__, true, [] {});
}

CUresult cuMemHostAlloc(void **pointer, size_t size, unsigned) {
  return answer(__func__, true,
                [&] { *pointer = emulator().memory().allocate(size); });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *device, void *host, unsigned) {
  return answer(__func__, true,
                [&] { *device = reinterpret_cast<uintptr_t>(host); });
}

CUresult cuMemAllocManaged(CUdeviceptr *pointer, size_t size, unsigned) {
  return answer(__func__, true, [&] {
    *pointer = reinterpret_cast<uintptr_t>(emulator().memory().allocate(size));
  });
}

// The first versions of these two, whatever cuda.h makes of their names.
extern "C" CUresult prefetch(CUdeviceptr, size_t, CUdevice,
                             CUstream) asm("cuMemPrefetchAsync");
CUresult prefetch(CUdeviceptr, size_t, CUdevice, CUstream) {
  return answer("cuMemPrefetchAsync", true, [] {});
}

extern "C" CUresult elapsed(float *, CUevent,
                            CUevent) asm("cuEventElapsedTime");
CUresult elapsed(float *milliseconds, CUevent start, CUevent end) {
  return answer("cuEventElapsedTime", true, [&] {
    *milliseconds = float(end->launches - start->launches);
  });
}

CUresult cuEventCreate(CUevent *event, unsigned) {
  return answer(__func__, true, [&] { *event = new CUevent_st; });
}

CUresult cuEventRecord(CUevent event, CUstream) {
  return answer(__func__, true, [&] { event->launches = launches; });
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned,
                            CUjit_option *, void **) {
  std::string ptx = static_cast<const char *>(image);
  std::string edit = setting("FAKE_CUDA_EDIT");
  std::string old = edit.substr(0, edit.find(','));
  if (size_t at = ptx.find(old); !old.empty() && at != std::string::npos)
    ptx.replace(at, old.size(), edit.substr(old.size() + 1));
  try {
    return answer(__func__, true,
                  [&] { *module = new CUmod_st{emulator().load(ptx)}; });
  } catch (const Fault &) {
    return CUDA_ERROR_INVALID_PTX;
  }
}

CUresult cuModuleUnload(CUmodule module) {
  return answer(__func__, true, [&] { delete module; });
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module,
                             const char *name) {
  return answer(__func__, true, [&] {
    module->kernel = name;
    *function = reinterpret_cast<CUfunction>(module);
  });
}

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY,
                        unsigned gridZ, unsigned blockX, unsigned blockY,
                        unsigned blockZ, unsigned sharedBytes, CUstream,
                        void **arguments, void **) {
  if (!gridX || !gridY || !gridZ || !blockX || !blockY || !blockZ)
    return CUDA_ERROR_INVALID_VALUE;
  return answer(__func__, true, [&] {
    ++launches;
    auto *module = reinterpret_cast<CUmodule>(function);
    try {
      module->code->launch(module->kernel, {{gridX, gridY, gridZ},
                                            {blockX, blockY, blockZ},
                                            sharedBytes,
                                            {arguments, maxArguments}});
    } catch (const Fault &) {
      // Only a later call reports it.
      stickyError = CUDA_ERROR_ILLEGAL_ADDRESS;
    }
  });
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
