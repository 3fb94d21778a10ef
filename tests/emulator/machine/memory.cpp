#include "machine/memory.h"

#include <sys/mman.h>

#include <csignal>

#include "machine/wave.h"

namespace emulator {

u8* arena;

namespace {

constexpr u64 PAGE = 4096;
u64 arena_used = 2 << 20;  // so that what lies just before the first allocation faults too
auto& registered_ends = *new std::map<u64, u64>;
struct sigaction programs_handler;

void* reserve(void* address, u64 bytes, int flags) {
  return mmap(address, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
}

// With a page of slack: GPUs allocate in large pages, and working programs read a little past the end.
u64 mapped_bytes(u64 bytes) { return round_up(bytes, PAGE) + PAGE; }

void on_fault(int, siginfo_t* fault, void*) {
  if (running_wave) stop(Status::memory_fault, "memory fault: %p is not allocated", fault->si_addr);
  sigaction(SIGSEGV, &programs_handler, nullptr);  // Another thread's fault is the program's own, and comes again.
}

}  // namespace

void* allocate(size_t bytes, size_t alignment) {
  if (!arena) arena = static_cast<u8*>(reserve(nullptr, ARENA_BYTES, 0));
  if (arena == MAP_FAILED) stop(Status::unsupported, "cannot reserve the GPU's address space: is `ulimit -v` set?");
  const u64 offset = round_up(u64(arena) + arena_used, alignment) - u64(arena);
  if (bytes > ARENA_BYTES || offset + mapped_bytes(bytes) > ARENA_BYTES) return nullptr;
  if (mprotect(arena + offset, mapped_bytes(bytes), PROT_READ | PROT_WRITE)) return nullptr;
  arena_used = offset + mapped_bytes(bytes) + PAGE;
  return arena + offset;
}

void release(void* address, size_t bytes) { reserve(address, mapped_bytes(bytes), MAP_FIXED); }

void register_host_memory(void* address, size_t bytes) { registered_ends[u64(address)] = u64(address) + bytes; }

void unregister_host_memory(void* address) { registered_ends.erase(u64(address)); }

u8* host_memory_at(u64 address) {
  auto after = registered_ends.upper_bound(address);
  if (after == registered_ends.begin() || address >= (--after)->second)
    stop(Status::memory_fault, "memory fault: %#lx is not the GPU's memory", address);
  return reinterpret_cast<u8*>(address);
}

FaultHandler::FaultHandler() {
  struct sigaction ours = {};
  ours.sa_flags = SA_SIGINFO;
  ours.sa_sigaction = on_fault;
  sigaction(SIGSEGV, &ours, &programs_handler);
}

FaultHandler::~FaultHandler() { sigaction(SIGSEGV, &programs_handler, nullptr); }

}  // namespace emulator
