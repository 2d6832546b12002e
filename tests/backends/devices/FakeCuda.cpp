//===- FakeCuda.cpp - A fake libcuda backed by the PTX emulator -----------===//
//
// This library lets tests exercise `--device cuda` without a GPU. Like the real
// driver, it stops working after a fork or a kernel fault, and kernels can
// access only memory that it allocated. It proves nothing about real hardware.
//
// FAKE_CUDA_CHIP sets the compute capability, and FAKE_CUDA_FAIL names a driver
// call that must fail. FAKE_CUDA_EDIT=OLD,NEW replaces text in the PTX, to
// imitate hardware that disagrees with the emulator.
//
//===----------------------------------------------------------------------===//

#include "backends/devices/ptx/Emulator.h"

#include <cstring>
#include <cuda.h>
#include <unistd.h>

using namespace misfold;

// NOLINTBEGIN(readability-identifier-naming): cuda.h fixes these names.
struct CUmod_st {
  std::unique_ptr<DeviceModule> code;
  std::string kernel;
};
/// An event records the launch count, so each launch appears to take 1 ms.
struct CUevent_st {
  int launches = 0;
};
// NOLINTEND(readability-identifier-naming)

/// cuLaunchKernel is not told the number of arguments, so assume there are
/// enough.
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

/// Runs `action`, unless the real driver would fail the function `call` in the
/// current state, or FAKE_CUDA_FAIL says to fail it.
template <typename Action>
static CUresult driverCall(const char *call, bool needsContext, Action action) {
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
  return driverCall(__func__, false, [] {});
}

CUresult cuDriverGetVersion(int *version) {
  return driverCall(__func__, false, [&] { *version = 12040; });
}

CUresult cuDeviceGet(CUdevice *device, int) {
  return driverCall(__func__, false, [&] { *device = 0; });
}

CUresult cuDeviceGetName(char *name, int size, CUdevice) {
  return driverCall(__func__, false,
                    [&] { std::strncpy(name, "Fake GPU", size); });
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute which, CUdevice) {
  int chip = std::stoi(setting("FAKE_CUDA_CHIP", "90"));
  bool isMajor = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
  return driverCall(__func__, false,
                    [&] { *value = isMajor ? chip / 10 : chip % 10; });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice, unsigned) {
  return driverCall(__func__, false, [] {});
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice) {
  return driverCall(__func__, false, [&] {
    *context = reinterpret_cast<CUcontext>(&emulator());
  });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return driverCall(__func__, false, [&] { hasContext = context; });
}

CUresult cuCtxSynchronize() {
  return driverCall(__func__, true, [] {});
}

CUresult cuMemHostAlloc(void **pointer, size_t size, unsigned) {
  return driverCall(__func__, true,
                    [&] { *pointer = emulator().memory().allocate(size); });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *device, void *host, unsigned) {
  return driverCall(__func__, true,
                    [&] { *device = reinterpret_cast<uintptr_t>(host); });
}

CUresult cuMemAllocManaged(CUdeviceptr *pointer, size_t size, unsigned) {
  return driverCall(__func__, true, [&] {
    *pointer = reinterpret_cast<uintptr_t>(emulator().memory().allocate(size));
  });
}

// misfold looks up the unversioned symbols of these two functions. Name them
// with asm labels, because cuda.h may map the names to later versions.
extern "C" CUresult prefetch(CUdeviceptr, size_t, CUdevice,
                             CUstream) asm("cuMemPrefetchAsync");
CUresult prefetch(CUdeviceptr, size_t, CUdevice, CUstream) {
  return driverCall("cuMemPrefetchAsync", true, [] {});
}

extern "C" CUresult elapsed(float *, CUevent,
                            CUevent) asm("cuEventElapsedTime");
CUresult elapsed(float *milliseconds, CUevent start, CUevent end) {
  return driverCall("cuEventElapsedTime", true, [&] {
    *milliseconds = float(end->launches - start->launches);
  });
}

CUresult cuEventCreate(CUevent *event, unsigned) {
  return driverCall(__func__, true, [&] { *event = new CUevent_st; });
}

CUresult cuEventRecord(CUevent event, CUstream) {
  return driverCall(__func__, true, [&] { event->launches = launches; });
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned,
                            CUjit_option *, void **) {
  std::string ptx = static_cast<const char *>(image);
  std::string edit = setting("FAKE_CUDA_EDIT");
  std::string old = edit.substr(0, edit.find(','));
  if (size_t at = ptx.find(old); !old.empty() && at != std::string::npos)
    ptx.replace(at, old.size(), edit.substr(old.size() + 1));
  try {
    return driverCall(__func__, true,
                      [&] { *module = new CUmod_st{emulator().load(ptx)}; });
  } catch (const Fault &) {
    return CUDA_ERROR_INVALID_PTX;
  }
}

CUresult cuModuleUnload(CUmodule module) {
  return driverCall(__func__, true, [&] { delete module; });
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module,
                             const char *name) {
  return driverCall(__func__, true, [&] {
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
  return driverCall(__func__, true, [&] {
    ++launches;
    auto *module = reinterpret_cast<CUmodule>(function);
    try {
      module->code->launch(module->kernel, {{gridX, gridY, gridZ},
                                            {blockX, blockY, blockZ},
                                            sharedBytes,
                                            {arguments, maxArguments}});
    } catch (const Fault &) {
      // As on a real GPU, the launch succeeds and later calls report the fault.
      stickyError = CUDA_ERROR_ILLEGAL_ADDRESS;
    }
  });
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
