//===- AgentCompiler.h - An opt tool that has misfold's agent -------------===//

#ifndef MISFOLD_COMPILER_AGENT_AGENTCOMPILER_H
#define MISFOLD_COMPILER_AGENT_AGENTCOMPILER_H

#include "compiler/agent/AgentServer.h"
#include "compiler/tool/ToolCompiler.h"

namespace misfold {

/// Learns the tool's passes and syntax as ToolCompiler does, but sends each
/// step to a session of the agent, and not to a new process.
class AgentCompiler : public ToolCompiler {
public:
  /// Returns an AgentCompiler for `tool`, or `tool` itself if it has no agent.
  /// With `loadsAgent`, the tool must be the stock `mlir-opt`, and is given the
  /// agent as a plugin.
  static Expected<std::unique_ptr<ToolCompiler>>
  tryAttach(std::unique_ptr<ToolCompiler> tool, bool loadsAgent);

  AgentCompiler(ToolCompiler &&tool, std::unique_ptr<AgentServer> started);

  std::optional<Failure> run(const Step &step, ModuleOp module) override;
  TraceResult trace(const Step &step, ModuleOp module,
                    SnapshotJudge judge) override;
  void traceFolds(ModuleOp module, SnapshotJudge judge) override;
  void recordRewrites() override;

  /// Steps run one at a time: a session has no start-up cost to share, and the
  /// agent verifies the IR only at the end of a request.
  bool runTogether(ArrayRef<Step>, ModuleOp) override { return false; }
  void prefetch(ArrayRef<std::pair<ModuleOp, Recipe>>) override {}

  std::vector<bool> reads(ArrayRef<std::string> programs) const override;
  Expected<std::string> translate(StringRef text,
                                  bool isGeneric) const override;

private:
  /// The messages of a reply before "end", and what the reply amounts to.
  struct Exchange {
    std::vector<AgentMessage> events;
    Answer answer;
  };
  Exchange exchange(StringRef verb, const Request &request, StringRef pass,
                    double seconds, StringRef form = "") const;
  Answer ask(const Request &request, ArrayRef<Step> steps) override;
  bool isKnownToTimeOut(const Request &request) const;
  std::optional<Failure> checkOwnOutput(const std::string &text,
                                        Error error) const;
  bool showSnapshots(const Exchange &reply, mlir::MLIRContext &context,
                     size_t &position, bool stopsIfWrong,
                     SnapshotJudge judge) const;
  void record(const Step &step, ArrayRef<AgentMessage> events,
              const llvm::StringMap<Traits> &traits);

  std::unique_ptr<AgentServer> server;
  mutable std::unique_ptr<AgentSession> session;
  /// A pass has left invalid IR in the session, and may have damaged its
  /// memory.
  mutable bool isSessionSuspect = false;

  /// While a step is being recorded, ask() leaves the agent's events here.
  std::optional<std::vector<AgentMessage>> recorded;
  /// The latest request to time out, and the limit that it had. Blame would
  /// otherwise wait for it again and again.
  std::pair<Request, double> lastTimeout;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_AGENT_AGENTCOMPILER_H
