// The queue of work for the GPU. Work runs as late as it may: when the host waits for it, or when it has been left
// alone for a while. So a program that lacks a synchronisation reads old data, as it might on a GPU.
#pragma once
#include <functional>

#include "runtime/api.h"

namespace runtime {

// Does a piece of the work, and returns whether that was the last. A copy of one that has not begun is a fresh one.
using Work = std::function<bool()>;

struct Command;
using Commands = std::vector<std::shared_ptr<Command>>;

struct Command {
  Work work;       // may be empty
  Commands after;  // may hold nulls
  bool running = false, done = false;
};

std::shared_ptr<Command> enqueue(Work, Commands after);

// Both let other threads into the runtime. A null command counts as done.
void wait_for(std::shared_ptr<Command>);
bool poll(std::shared_ptr<Command>);

// Calls the program back, without the lock.
Work host_work(std::function<void()>);

}  // namespace runtime
