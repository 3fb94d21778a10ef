#include "runtime/commands.h"

#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <thread>

namespace runtime {
namespace {

using Clock = std::chrono::steady_clock;

struct Queue {
  Commands pending;
  Clock::time_point busy_since;
  bool has_thread = false;
};

constexpr size_t queue_capacity = 1024;

void let_others_in() {
  lock().unlock();
  usleep(20);
  lock().lock();
}

std::shared_ptr<Command> first_obstacle(const Command& command) {
  for (const auto& earlier : command.after)
    if (earlier && !earlier->done) return earlier;
  return nullptr;
}

bool step(Command& command) {
  if (command.done || command.running || first_obstacle(command)) return command.done;
  command.running = true;
  const bool done = !command.work || command.work();
  command.running = false;
  if (done) command = {.done = true};
  return done;
}

void forget_done() {
  std::erase_if(global<Queue>().pending, [](const auto& command) { return command->done; });
}

// Every stream gets a turn, since a kernel may be waiting for one in another stream.
void step_all() {
  for (const auto& command : Commands(global<Queue>().pending)) step(*command);
  forget_done();
}

// Runs only what the command needs, until it is done or a piece of work asks for another turn.
bool advance_to(const std::shared_ptr<Command>& command) {
  for (Commands path{command}; !path.empty();) {
    if (auto obstacle = first_obstacle(*path.back()))
      path.push_back(obstacle);
    else if (step(*path.back()))
      path.pop_back();
    else
      return false;
  }
  forget_done();
  return true;
}

// For a host that waits without telling the runtime: on a flag in memory, or for a callback.
void run_neglected_work() {
  const std::chrono::milliseconds delay(emulator::setting("DELAY", 250));
  for (Queue& queue = global<Queue>();; usleep(10'000))
    for (std::lock_guard guard(lock()); !queue.pending.empty() && Clock::now() - queue.busy_since >= delay;) {
      step_all();
      let_others_in();
    }
}

void finish_at_exit() {
  std::lock_guard guard(lock());
  for (const auto& command : Commands(global<Queue>().pending)) wait_for(command);
}

}  // namespace

std::shared_ptr<Command> enqueue(Work work, Commands after) {
  Queue& queue = global<Queue>();
  if (!queue.has_thread) {
    queue.has_thread = true;
    std::thread(run_neglected_work).detach();
    atexit(finish_at_exit);
  }
  if (queue.pending.empty()) queue.busy_since = Clock::now();
  // A full queue is due at once. Running it here would let other threads in before the caller's stream knows of it.
  if (queue.pending.size() >= queue_capacity) queue.busy_since = {};
  return queue.pending.emplace_back(std::make_shared<Command>(std::move(work), std::move(after)));
}

bool poll(std::shared_ptr<Command> command) {
  if (!command || command->done || advance_to(command)) return true;
  step_all();
  let_others_in();
  return command->done;
}

void wait_for(std::shared_ptr<Command> command) {
  while (!poll(command)) continue;
}

Work host_work(std::function<void()> function) {
  return [function] {
    lock().unlock();
    function();
    lock().lock();
    return true;
  };
}

}  // namespace runtime
