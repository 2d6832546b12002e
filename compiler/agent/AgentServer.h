//===- AgentServer.h - Talking to the agent inside a tool -----------------===//

#ifndef MISFOLD_COMPILER_AGENT_AGENTSERVER_H
#define MISFOLD_COMPILER_AGENT_AGENTSERVER_H

#include "support/process/Subprocess.h"

#include <memory>
#include <optional>

namespace misfold {

/// The fields of one message. agent/MisfoldAgent.cpp describes them.
using AgentMessage = std::vector<std::string>;

/// One end of a socket, which it closes when it is destroyed.
class AgentChannel {
public:
  explicit AgentChannel(int socket) : socket(socket) {}
  AgentChannel(const AgentChannel &) = delete;
  ~AgentChannel();

  int descriptor() const { return socket; }
  /// Errors are ignored: if the agent has died, receive() reports that.
  void send(ArrayRef<StringRef> fields) const;
  /// The next message; nothing if the agent has hung up, or has sent nothing
  /// for `seconds`, which sets `hasTimedOut`.
  std::optional<AgentMessage> receive(double seconds);

  bool hasTimedOut = false;

private:
  int socket;
  /// Bytes that have arrived, and how many of them receive() has returned.
  std::string buffer;
  size_t consumed = 0;
};

/// A running tool whose agent forks sessions. Forks of this process can ask it
/// for sessions too.
class AgentServer {
public:
  /// Starts `tool`, and has it load `dialects` and set up `pipelines` once for
  /// all sessions. Returns null if the tool has no agent.
  static Expected<std::unique_ptr<AgentServer>>
  start(Command tool, unsigned megabytes, ArrayRef<std::string> dialects,
        ArrayRef<std::string> pipelines);

  AgentServer(int pid, int socket) : control(socket), pid(pid) {}
  AgentServer(const AgentServer &) = delete;
  ~AgentServer();

  AgentChannel control;
  /// The tool was built with `-fsanitize=fuzzer-no-link`.
  bool hasEdgeCoverage = false;

private:
  int pid;
};

/// One fork of the tool, which answers this process's requests until it dies or
/// is destroyed.
class AgentSession {
public:
  explicit AgentSession(const AgentServer &server);
  AgentSession(const AgentSession &) = delete;
  ~AgentSession();

  /// False in a fork of the process that opened the session. The fork needs a
  /// session of its own.
  bool isOurs() const;

  struct Reply {
    /// The last message is "end", unless the session has died.
    std::vector<AgentMessage> messages;
    /// What the session has written to stderr, and how it has died, if it has.
    ProgramResult process;
  };
  /// Sends `request`, and waits for the whole reply. The session is killed if
  /// it is silent for longer than `seconds` of CPU time could take.
  Reply ask(ArrayRef<StringRef> request, double seconds);

private:
  int owner;
  std::optional<AgentChannel> channel;
  /// See SessionFiles in the agent.
  int log, status;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_AGENT_AGENTSERVER_H
