//===- Timing.h - The measurements of a benchmark run ---------------------===//

#ifndef MISFOLD_ORACLES_PERF_TIMING_H
#define MISFOLD_ORACLES_PERF_TIMING_H

#include "ir/verdict/Judgement.h"

#include <ctime>

namespace misfold {

/// The measurements of one kernel, compiled with one recipe for one device.
struct Timing {
  std::string kernel, recipe;
  /// "host", "cuda" or "emulated".
  std::string device = "host";
  /// The verdict from checking the kernel's results. Unless it is Pass, there
  /// are no measurements and `reason` says why.
  Verdict verdict = Verdict::Pass;
  std::string reason;

  /// The time samples, each the mean of a few calls. Empty on the emulator.
  std::vector<double> seconds;
  /// What the emulator counts instead of time: instructions executed, and bytes
  /// of global memory loaded or stored.
  int64_t instructions = 0, bytesMoved = 0;

  /// The float operations and memory traffic that the kernel's source implies,
  /// whatever the compiler. rate() divides these by the time.
  int64_t flops = 0, bytes = 0;
  double compileSeconds = 0;
  int64_t codeBytes = 0;
  /// Hashes of the kernel's source, its machine code and `ir`. Empty for a
  /// timing imported from another tool.
  std::string sourceHash, codeHash, irHash;
  /// The IR partway through the lowering, while it still has loops. The store
  /// loads it only on request.
  std::string ir;
  /// The command line that repeats this measurement.
  std::string command;
  /// If a user has accepted this speed, the reason. Later runs are then
  /// compared with this timing, and not with a faster one before it.
  std::string accepted;

  /// "kernel/recipe", such as "matmul_f32/vectorized", followed by "/device"
  /// unless the device is the host.
  std::string name() const;
  /// Whether this times a gauge: a fixed loop built into misfold, which
  /// measures the speed of the machine during the run and not the compiler.
  bool isGauge() const { return kernel == gaugeKernel; }
  static constexpr const char *gaugeKernel = "(machine)";

  /// The throughput, as "41.2 GFLOP/s" if `flops` exceeds `bytes`, and
  /// otherwise as "9.80 GB/s". Empty if it is unknown.
  std::string rate() const;
};

/// Calls `visit(name, field)` for each field of a Timing that JSON and the
/// store both hold without conversion.
template <typename MaybeConst, typename Visit>
void forEachField(MaybeConst &timing, Visit visit) {
  using Name = llvm::StringLiteral;
  visit(Name("kernel"), timing.kernel);
  visit(Name("recipe"), timing.recipe);
  visit(Name("device"), timing.device);
  visit(Name("reason"), timing.reason);
  visit(Name("seconds"), timing.seconds);
  visit(Name("instructions"), timing.instructions);
  visit(Name("bytes_moved"), timing.bytesMoved);
  visit(Name("flops"), timing.flops);
  visit(Name("bytes"), timing.bytes);
  visit(Name("compile_seconds"), timing.compileSeconds);
  visit(Name("code_bytes"), timing.codeBytes);
  visit(Name("source_hash"), timing.sourceHash);
  visit(Name("code_hash"), timing.codeHash);
  visit(Name("ir_hash"), timing.irHash);
  visit(Name("command"), timing.command);
  visit(Name("accepted"), timing.accepted);
}

json::Value toJSON(const Timing &timing);
bool fromJSON(const json::Value &value, Timing &timing, json::Path path);

struct BenchRun {
  std::string uuid;
  /// The start time, in ISO 8601.
  std::string started;
  std::string label, machine, compiler;
  std::vector<Timing> timings;

  /// A name for reports: the label, or if there is none, the start of the UUID.
  std::string title() const {
    return label.empty() ? uuid.substr(0, 8) : label;
  }
};

/// Formats `hash` as sixteen hex digits.
std::string formatHash(uint64_t hash);
/// Formats `moment` in UTC, as in "2026-01-31T12:00:00Z".
std::string formatUtcTime(std::time_t moment);
/// Formats a duration with a suitable unit, as in "12.3 ms".
std::string formatSeconds(double seconds);

} // namespace misfold

#endif // MISFOLD_ORACLES_PERF_TIMING_H
