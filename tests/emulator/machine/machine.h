// The emulated GPU as the HIP runtime sees it. Nothing here is thread-safe: callers hold one lock.
#pragma once
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace emulator {

// Stopping and settings

// The exit statuses of scripts/emulate. A trap or a failed assert aborts, which a shell shows as 134.
enum class Status { memory_fault = 121, hang = 122, unsupported = 125 };

// Ends the process with a message. If a kernel is running, the message names it and its instruction.
[[noreturn]] void stop(Status, const char* format, ...) __attribute__((format(printf, 2, 3)));

// The number in the environment variable HIPIFY_EMULATOR_<name>, such as 1 or 2e8.
long setting(const char* name, long otherwise);

// The GPU

enum class Family { cdna2, cdna3, rdna3 };

struct Gpu {
  const char* name;  // "gfx90a"
  Family family;
  int lanes;
};

// Tells the emulator of a program's fat binary, without loading it.
void announce(const void* image);

// What HIPIFY_EMULATOR_GPU names; else the first GPU that an announced image has code for; else gfx90a.
// The first call settles it.
const Gpu& gpu();

// Memory. Kernels may touch only what is allocated or registered here, and the host may touch all of it.

// Zeroed memory, or null if there is none. Addresses are never used twice, so a use after release faults.
void* allocate(std::size_t bytes, std::size_t alignment = 4096);
void release(void* address, std::size_t bytes);
void register_host_memory(void* address, std::size_t bytes);
void unregister_host_memory(void* address);

// Code objects

struct Symbol {
  std::uint8_t* address = nullptr;
  std::size_t size = 0;
};

struct Argument {
  std::uint32_t offset, size;
  std::string kind;  // .value_kind in the metadata
};

struct Module;
struct Code;

struct Kernel {
  std::string name;
  Module* module;
  const std::uint8_t* descriptor;
  std::vector<Argument> arguments;         // those in the source, in order
  std::vector<Argument> hidden_arguments;  // a dispatch fills these
  std::uint32_t argument_bytes;            // both kinds
  std::uint32_t shared_bytes, private_bytes;
  std::uint32_t max_threads, lanes, vector_registers, scalar_registers;
  bool dynamic_stack;
};

struct Module {
  std::uint8_t* base;
  std::map<std::string, Symbol> symbols;
  std::map<std::string, Kernel> kernels;
  Code* code;  // disassembled when a kernel first runs
};

// Loads the code for gpu() from an offload bundle, compressed or not, or from a bare code object.
// Null if the image is neither, or has no code for gpu(). The image is not needed afterwards.
Module* load(const void* image);

// Running kernels

struct Launch {
  const Kernel* kernel;
  std::uint32_t grid[3];  // in blocks
  std::uint32_t block[3];
  std::uint32_t dynamic_shared_bytes = 0;
  std::vector<std::uint8_t> arguments;  // kernel->argument_bytes of them
  bool cooperative = false;             // all blocks are resident at once
  std::uint32_t stack_bytes = 16384;    // for each thread of a kernel with a dynamic stack
};

// One running kernel. Several may be under way at once, so that kernels can wait for each other or the host.
class Dispatch {
 public:
  explicit Dispatch(Launch);
  ~Dispatch();

  // Runs about this many instructions, and returns whether the kernel has ended.
  // A memory fault, a hang, a trap or a missing opcode ends the process.
  bool advance(std::uint64_t instructions);

 private:
  class Scheduler;
  std::unique_ptr<Scheduler> scheduler_;
};

inline void run(Launch launch) { Dispatch(std::move(launch)).advance(UINT64_MAX); }

// What has run so far. With HIPIFY_EMULATOR_COUNT=1 it is printed when the process ends.
struct Counts {
  std::uint64_t launches, instructions, matrix_cycles;
};
Counts counts();

}  // namespace emulator
