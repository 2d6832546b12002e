//===- Pool.cpp - Jobs in parallel, each in a process of its own ----------===//

#include "compiler/isolation/Pool.h"

#include <map>
#include <poll.h>

namespace misfold {

void runInWorkers(size_t count, unsigned workers, double timeLimit,
                  function_ref<json::Value(size_t)> job,
                  function_ref<void(size_t, Reply)> consume) {
  std::map<size_t, std::unique_ptr<Worker>> running;
  std::map<size_t, Reply> done;
  for (size_t started = 0, consumed = 0; consumed < count;) {
    for (; started < count && running.size() < workers; ++started) {
      auto &worker = running[started] = std::make_unique<Worker>(
          [&](const json::Value &) { return job(started); });
      worker->crashContext().timeLimit = timeLimit;
      worker->send(nullptr);
    }

    std::vector<pollfd> waiting;
    waiting.reserve(running.size());
    for (const auto &worker : llvm::make_second_range(running))
      waiting.push_back({worker->descriptor(), POLLIN, 0});
    poll(waiting.data(), waiting.size(), /*timeout=*/-1);
    auto worker = running.begin();
    for (const pollfd &event : waiting) {
      if (event.revents != 0)
        done.emplace(worker->first, worker->second->receive());
      worker = event.revents != 0 ? running.erase(worker) : std::next(worker);
    }
    for (; done.contains(consumed); ++consumed)
      consume(consumed, std::move(done.extract(consumed).mapped()));
  }
}

} // namespace misfold
