//===- AgentServer.cpp - Talking to the agent inside a tool ---------------===//

#include "compiler/agent/AgentServer.h"

#include "support/process/Fork.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace misfold {

static constexpr llvm::StringLiteral protocolVersion = "1";

/// The time that a tool gets to start. A debug build with a sanitizer is slow.
static constexpr double startingSeconds = 120;

/// What a session writes to stderr in one request is cut off at this size.
static constexpr off_t maxLogBytes = 16 << 20;

/// An in-memory file that cannot grow beyond maxLogBytes.
static int makeLog() {
  int log = memfd_create("misfold-agent", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  requireForChild(log >= 0 && ftruncate(log, maxLogBytes) == 0 &&
                      fcntl(log, F_ADD_SEALS, F_SEAL_GROW) == 0,
                  "memfd_create");
  return log;
}

/// Returns what has been written to `log`, and moves its writer, with which
/// this process shares the offset, back to the start.
static std::string takeLog(int log) {
  std::string text(lseek(log, 0, SEEK_CUR), '\0');
  if (!text.empty())
    requireForChild(pread(log, text.data(), text.size(), 0) >= 0 &&
                        lseek(log, 0, SEEK_SET) == 0,
                    "reading the tool's stderr");
  return text;
}

static std::array<int, 2> makeSocketPair() {
  std::array<int, 2> ends{};
  requireForChild(
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0,
      "socketpair");
  return ends;
}

AgentChannel::~AgentChannel() { close(socket); }

void AgentChannel::send(ArrayRef<StringRef> fields) const {
  std::string text = llvm::join(fields, StringRef("", 1));
  auto size = uint32_t(text.size());
  text.insert(0, reinterpret_cast<const char *>(&size), sizeof(size));
  for (StringRef left = text; !left.empty();) {
    ssize_t sent = TEMP_FAILURE_RETRY(
        ::send(socket, left.data(), left.size(), MSG_NOSIGNAL));
    left = sent < 0 ? "" : left.drop_front(sent);
  }
}

std::optional<AgentMessage> AgentChannel::receive(double seconds) {
  uint32_t size = 0;
  auto isComplete = [&] {
    if (buffer.size() - consumed < sizeof(size))
      return false;
    std::memcpy(&size, &buffer[consumed], sizeof(size));
    return buffer.size() - consumed - sizeof(size) >= size;
  };
  while (!isComplete()) {
    buffer.erase(0, std::exchange(consumed, 0));
    pollfd request{socket, POLLIN, 0};
    hasTimedOut =
        TEMP_FAILURE_RETRY(poll(&request, 1, int(seconds * 1000))) == 0;
    char piece[1 << 16];
    ssize_t count = hasTimedOut ? 0 : read(socket, piece, sizeof(piece));
    if (count <= 0)
      return std::nullopt;
    buffer.append(piece, count);
  }
  StringRef text = StringRef(buffer).substr(consumed + sizeof(size), size);
  consumed += sizeof(size) + size;
  // The second field of "edges" is binary, and may have NUL bytes in it.
  SmallVector<StringRef> fields;
  text.split(fields, '\0', text.starts_with("edges") ? 1 : -1);
  return AgentMessage(fields.begin(), fields.end());
}

Expected<std::unique_ptr<AgentServer>>
AgentServer::start(Command tool, unsigned megabytes,
                   ArrayRef<std::string> dialects,
                   ArrayRef<std::string> pipelines) {
  std::string path = tool.front();
  auto [ours, theirs] = makeSocketPair();
  tool.insert(tool.begin(),
              {"/usr/bin/env", formatv("MISFOLD_AGENT={0}", theirs)});
  tool.insert(tool.end(), {"--mlir-disable-threading",
                           "--pass-pipeline=builtin.module(misfold-agent)"});
  int log = makeLog();
  auto server = std::make_unique<AgentServer>(
      startProgram(tool, theirs, log, megabytes), ours);
  close(theirs);
  server->control.send(
      {llvm::join(dialects, "\n"), llvm::join(pipelines, "\n")});
  // A tool without the agent rejects the pipeline, and exits.
  std::optional<AgentMessage> ready = server->control.receive(startingSeconds);
  std::string errors = takeLog(log);
  close(log);
  constexpr llvm::StringLiteral greeting = "misfold-agent: starting\n";
  if (!ready && StringRef(errors).contains(greeting))
    return makeError(path +
                     " has the agent, but failed as the agent started: " +
                     StringRef(errors).split(greeting).second.take_front(500) +
                     " Check that it can run --canonicalize, and that no "
                     "wrapper around it closes file descriptors");
  if (!ready)
    return nullptr;
  if (ready->size() != 3 || (*ready)[1] != protocolVersion)
    return makeError(path + " has the agent of another version of misfold; "
                            "rebuild it with this version's MisfoldAgent.cpp");
  server->hasEdgeCoverage = ready->back() == "edges";
  return server;
}

AgentServer::~AgentServer() { killAndWait(pid); }

static void sendDescriptors(int socket, std::array<int, 3> descriptors) {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) char space[CMSG_SPACE(sizeof(descriptors))] = {};
  msghdr message{.msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = space,
                 .msg_controllen = sizeof(space)};
  cmsghdr *header = CMSG_FIRSTHDR(&message);
  *header = {CMSG_LEN(sizeof(descriptors)), SOL_SOCKET, SCM_RIGHTS};
  std::memcpy(CMSG_DATA(header), descriptors.data(), sizeof(descriptors));
  requireForChild(TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) ==
                      1,
                  "the tool's agent has gone");
}

AgentSession::AgentSession(const AgentServer &server)
    : owner(getpid()), log(makeLog()) {
  auto [ourSocket, theirSocket] = makeSocketPair();
  auto [ourStatus, theirStatus] = makeSocketPair();
  channel.emplace(ourSocket);
  status = ourStatus;
  sendDescriptors(server.control.descriptor(), {theirSocket, log, theirStatus});
  close(theirSocket);
  close(theirStatus);
}

AgentSession::~AgentSession() {
  // Closing is not enough, because a fork may have a copy of the descriptor.
  if (isOurs())
    shutdown(status, SHUT_WR);
  close(status);
  close(log);
}

bool AgentSession::isOurs() const { return owner == getpid(); }

AgentSession::Reply AgentSession::ask(ArrayRef<StringRef> request,
                                      double seconds) {
  Reply reply;
  channel->send(request);
  size_t bytes = 0;
  while (auto message = channel->receive(clockTimeFactor * seconds)) {
    // A pass in an endless loop sends messages until its time is up. Those past
    // the limit on output are dropped.
    bytes += llvm::sum_of(llvm::map_range(
        *message, [](StringRef field) { return field.size() + 1; }));
    bool isLast = message->front() == "end";
    if (isLast || bytes < maxOutputBytes)
      reply.messages.push_back(std::move(*message));
    if (isLast) {
      reply.process.errors = takeLog(log);
      return reply;
    }
  }
  shutdown(status, SHUT_WR);
  int end = 0;
  requireForChild(TEMP_FAILURE_RETRY(read(status, &end, sizeof(end))) ==
                      sizeof(end),
                  "the tool's agent has gone");
  reply.process = {.status =
                       WIFSIGNALED(end) ? -WTERMSIG(end) : WEXITSTATUS(end),
                   .errors = takeLog(log)};
  reply.process.timedOut =
      channel->hasTimedOut || reply.process.status == -SIGPROF;
  return reply;
}

} // namespace misfold
