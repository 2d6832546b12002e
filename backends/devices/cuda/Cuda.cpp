//===- Cuda.cpp - An NVIDIA GPU -------------------------------------------===//

#include "backends/devices/cuda/Cuda.h"

#include <bit>
#include <cstdlib>
#include <cuda.h>
#include <dlfcn.h>
#include <optional>

// cuda.h defines some names as macros for their current versions.
#define QUOTE(name) #name
#define DRIVER(name) driverFunction<decltype(&::name)>(QUOTE(name))

namespace misfold {

static constexpr size_t arenaSize = size_t(64) << 20,
                        timedArenaSize = size_t(512) << 20;
/// The oldest chip that the lowering compiles for.
static constexpr int oldestChip = 80;

template <typename Function>
static Function driverFunction(const char *name) {
  static void *const library = dlopen("libcuda.so.1", RTLD_NOW);
  static const std::string reason = library ? "" : dlerror();
  if (!library)
    throw Fault(Fault::DeviceFailure, "cannot load the CUDA driver: " + reason);
  void *address = dlsym(library, name);
  if (!address)
    throw Fault(Fault::DeviceFailure,
                std::string("the CUDA driver has no ") + name);
  return reinterpret_cast<Function>(address);
}

static Fault toFault(CUresult result, const std::string &call,
                     const std::string &log) {
  const char *name = nullptr;
  std::string message = call + ": ";
  message += DRIVER(cuGetErrorName)(result, &name) == CUDA_SUCCESS
                 ? name
                 : "error " + std::to_string(result);
  if (!log.empty())
    message += ": " + log.substr(0, log.find('\n'));

  switch (result) {
  case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
  case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
    return {Fault::Unsupported, message};
  case CUDA_ERROR_INVALID_PTX:
  case CUDA_ERROR_NOT_FOUND:
    return {Fault::InvalidCode, message};
  case CUDA_ERROR_ASSERT:
    return {Fault::Trap, message, topics::assertion};
  case CUDA_ERROR_ILLEGAL_ADDRESS:
  case CUDA_ERROR_INVALID_ADDRESS_SPACE:
    return {Fault::Trap, message, topics::outOfBounds};
  case CUDA_ERROR_MISALIGNED_ADDRESS:
    return {Fault::Trap, message, topics::misaligned};
  case CUDA_ERROR_HARDWARE_STACK_ERROR:
  case CUDA_ERROR_ILLEGAL_INSTRUCTION:
  case CUDA_ERROR_INVALID_PC:
  case CUDA_ERROR_LAUNCH_FAILED:
  case CUDA_ERROR_LAUNCH_TIMEOUT:
    return {Fault::Trap, message, topics::trap};
  case CUDA_ERROR_OUT_OF_MEMORY:
  case CUDA_ERROR_DEVICE_UNAVAILABLE:
    return {Fault::DeviceFailure,
            message + " (each executor needs a context; try a lower -j)"};
  default:
    return {Fault::DeviceFailure, message};
  }
}

static void check(CUresult result, const char *call,
                  const std::string &log = "") {
  if (result != CUDA_SUCCESS)
    throw toFault(result, call, log);
}

#define CALL(name, ...) check(DRIVER(name)(__VA_ARGS__), #name)

namespace {
class Cuda : public Device {
public:
  explicit Cuda(bool isTimed);

  std::string description() const override { return about; }
  Arena &memory() override { return *arena; }
  std::unique_ptr<DeviceModule> load(const std::string &ptx) override;

  void launch(CUmodule module, const std::string &kernel, const Launch &launch);
  void unload(CUmodule module) noexcept;

private:
  void requireUnspoiled() const {
    if (spoiledBy)
      throw Fault(*spoiledBy);
  }
  void startTimer();

  CUdevice device = 0;
  std::string about;
  /// Around a launch, if launches are timed.
  CUevent start = nullptr, end = nullptr;
  /// 90 for sm_90.
  int chip = 0;
  std::optional<Arena> arena;
  /// After a kernel has died the driver refuses every call, until the process
  /// ends.
  std::optional<Fault> spoiledBy;
};

class CudaModule : public DeviceModule {
public:
  CudaModule(Cuda &device, CUmodule module) : device(device), module(module) {}
  CudaModule(const CudaModule &) = delete;
  ~CudaModule() override { device.unload(module); }

  void launch(const std::string &kernel, const Launch &launch) override {
    device.launch(module, kernel, launch);
  }

private:
  Cuda &device;
  CUmodule module;
};
} // namespace

Cuda::Cuda(bool isTimed) {
  // No kernel is loaded twice, so the driver's cache would only fill the disk.
  setenv("CUDA_CACHE_DISABLE", "1", /*replace=*/0);
  CALL(cuInit, 0);
  CALL(cuDeviceGet, &device, 0);

  char name[256] = {};
  int major = 0, minor = 0, version = 0;
  CALL(cuDeviceGetName, name, sizeof(name) - 1, device);
  CALL(cuDeviceGetAttribute, &major,
       CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  CALL(cuDeviceGetAttribute, &minor,
       CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
  CALL(cuDriverGetVersion, &version);
  chip = 10 * major + minor;
  about = name + (", sm_" + std::to_string(chip)) + ", CUDA " +
          std::to_string(version / 1000) + "." +
          std::to_string(version % 1000 / 10);
  if (chip < oldestChip)
    throw Fault(Fault::DeviceFailure, "the GPU (" + about +
                                          ") is older than sm_" +
                                          std::to_string(oldestChip));

  // Spinning makes a kernel that hangs use up this process's CPU time.
  CUcontext context = nullptr;
  CALL(cuDevicePrimaryCtxSetFlags, device, CU_CTX_SCHED_SPIN);
  CALL(cuDevicePrimaryCtxRetain, &context, device);
  CALL(cuCtxSetCurrent, context);

  CUdeviceptr onDevice = 0;
  // With memory that stays on the host, a kernel's time would be the bus's.
  if (isTimed) {
    CALL(cuMemAllocManaged, &onDevice, timedArenaSize, CU_MEM_ATTACH_GLOBAL);
    arena.emplace(std::span(std::bit_cast<char *>(onDevice), timedArenaSize));
    CALL(cuEventCreate, &start, CU_EVENT_DEFAULT);
    CALL(cuEventCreate, &end, CU_EVENT_DEFAULT);
    return;
  }
  void *onHost = nullptr;
  CALL(cuMemHostAlloc, &onHost, arenaSize, CU_MEMHOSTALLOC_DEVICEMAP);
  CALL(cuMemHostGetDevicePointer, &onDevice, onHost, 0);
  if (onDevice != reinterpret_cast<uintptr_t>(onHost))
    throw Fault(Fault::DeviceFailure,
                "the GPU does not see host memory at the host's addresses");
  arena.emplace(std::span(static_cast<char *>(onHost), arenaSize));
}

std::unique_ptr<DeviceModule> Cuda::load(const std::string &ptx) {
  requireUnspoiled();
  // The driver would call such PTX invalid.
  std::string_view target = ".target sm_";
  if (size_t at = ptx.find(target); at != std::string::npos)
    if (long wanted = std::strtol(&ptx[at + target.size()], nullptr, 10);
        wanted > chip)
      throw Fault(Fault::Unsupported,
                  "the GPU is older than sm_" + std::to_string(wanted));

  char log[1024] = {};
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER,
                            CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes it so.
  void *values[] = {log, reinterpret_cast<void *>(sizeof(log) - 1)};
  CUmodule module = nullptr;
  CUresult result =
      DRIVER(cuModuleLoadDataEx)(&module, ptx.c_str(), 2, options, values);
  check(result, "cuModuleLoadDataEx", log);
  return std::make_unique<CudaModule>(*this, module);
}

/// Moves the buffers to the device first, so that no page fault is timed.
void Cuda::startTimer() {
  // Every driver has this first version, while cuda.h may name a later one.
  auto prefetch =
      driverFunction<CUresult (*)(CUdeviceptr, size_t, CUdevice, CUstream)>(
          "cuMemPrefetchAsync");
  for (auto [block, size] : arena->blocks())
    if (size > 0)
      check(prefetch(std::bit_cast<CUdeviceptr>(block), size, device, nullptr),
            "cuMemPrefetchAsync");
  CALL(cuEventRecord, start, nullptr);
}

void Cuda::launch(CUmodule module, const std::string &kernel,
                  const Launch &launch) {
  requireUnspoiled();
  CUfunction function = nullptr;
  CALL(cuModuleGetFunction, &function, module, kernel.c_str());
  const Dim3 &grid = launch.grid, &block = launch.block;
  if (start)
    startTimer();
  CUresult result = DRIVER(cuLaunchKernel)(
      function, grid[0], grid[1], grid[2], block[0], block[1], block[2],
      launch.sharedBytes, nullptr, launch.arguments.data(), nullptr);
  if (result == CUDA_ERROR_INVALID_VALUE)
    throw Fault(Fault::Trap, "cuLaunchKernel rejects the sizes of the launch",
                topics::invalidLaunch);
  check(result, "cuLaunchKernel");

  // If the kernel has died by now, the next call says so too.
  CUresult recorded = end ? DRIVER(cuEventRecord)(end, nullptr) : CUDA_SUCCESS;
  result = DRIVER(cuCtxSynchronize)();
  if (result != CUDA_SUCCESS)
    spoiledBy = toFault(result, "cuCtxSynchronize", "");
  requireUnspoiled();
  if (!end)
    return;
  check(recorded, "cuEventRecord");
  float milliseconds = 0;
  // As with prefetching, the first version.
  check(driverFunction<decltype(&::cuEventElapsedTime)>("cuEventElapsedTime")(
            &milliseconds, start, end),
        "cuEventElapsedTime");
  usage.seconds += milliseconds / 1e3;
}

void Cuda::unload(CUmodule module) noexcept {
  try {
    if (!spoiledBy)
      CALL(cuModuleUnload, module);
  } catch (const Fault &fault) {
    spoiledBy = Fault(Fault::DeviceFailure, fault.what());
  }
}

std::unique_ptr<Device> openCuda(bool isTimed) {
  return std::make_unique<Cuda>(isTimed);
}

} // namespace misfold
