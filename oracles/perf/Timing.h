//===- Timing.h - What a benchmark has measured ---------------------------===//

#ifndef MISFOLD_ORACLES_PERF_TIMING_H
#define MISFOLD_ORACLES_PERF_TIMING_H

#include "ir/verdict/Judgement.h"

#include <ctime>

namespace misfold {

/// One kernel, compiled with one recipe for one device.
struct Timing {
  std::string kernel, recipe;
  /// "host", "cuda" or "emulated".
  std::string device = "host";
  /// Of the check. Only a pass has measurements.
  Verdict verdict = Verdict::Pass;
  std::string reason;

  /// Each is the mean of a few runs. The emulator gives none.
  std::vector<double> seconds;
  /// The emulator's counts, as in Usage.
  int64_t instructions = 0, bytesMoved = 0;

  /// What the kernel must do, whatever the compiler.
  int64_t flops = 0, bytes = 0;
  double compileSeconds = 0;
  int64_t codeBytes = 0;
  /// Hashes of the kernel's text, the machine code and `ir`. Empty where the
  /// timing has come from another tool.
  std::string sourceHash, codeHash, irHash;
  /// The lowered IR while it still has loops. A store loads it only on request.
  std::string ir;
  /// The command that measures it again.
  std::string command;

  /// "matmul_f32/vectorized", and the device if that is not the host.
  std::string name() const;
  /// Fixed code of misfold's own, which shows how fast the machine was.
  bool isGauge() const { return kernel == gaugeKernel; }
  static constexpr const char *gaugeKernel = "(machine)";

  /// "41.2 GFLOP/s" or "9.80 GB/s", by what the kernel has more of; or empty.
  std::string rate() const;
};

/// Calls `visit` with the name of each field that JSON and the store have
/// as it is, and with that field.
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
}

json::Value toJSON(const Timing &timing);
bool fromJSON(const json::Value &value, Timing &timing, json::Path path);

struct BenchRun {
  std::string uuid;
  /// In ISO 8601.
  std::string started;
  std::string label, machine, compiler;
  std::vector<Timing> timings;

  /// Its label, or else the start of its UUID.
  std::string title() const {
    return label.empty() ? uuid.substr(0, 8) : label;
  }
};

/// Sixteen hex digits.
std::string formatHash(uint64_t hash);
/// "2026-01-31T12:00:00Z"
std::string formatMoment(std::time_t moment);
/// "12.3 ms"
std::string formatSeconds(double seconds);

} // namespace misfold

#endif // MISFOLD_ORACLES_PERF_TIMING_H
