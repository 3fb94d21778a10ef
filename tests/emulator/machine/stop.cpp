#include "machine/stop.h"

#include <cxxabi.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "machine/code.h"
#include "machine/wave.h"

namespace emulator {
namespace {

const char* demangled(const char* name) {
  const char* plain = std::strncmp(name, "_Z", 2) ? nullptr : abi::__cxa_demangle(name, nullptr, nullptr, nullptr);
  return plain ? plain : name;
}

void print_place(const Wave& wave) {
  const Instruction& instruction = wave.next[-1];
  const u32* block = wave.block->index;
  std::fprintf(stderr, "emulator:   kernel %s, block (%u,%u,%u), wavefront %d, exec %#lx\n",
               demangled(wave.kernel().name.c_str()), block[0], block[1], block[2], wave.number, wave.exec());
  std::fprintf(stderr, "emulator:   instruction `%s` at %#lx in %s\n", instruction.text,
               instruction.address - wave.kernel().module->base, demangled(instruction.function));
}

void print(const char* format, std::va_list values) {
  std::fflush(stdout);
  std::fputs("emulator: ", stderr);
  std::vfprintf(stderr, format, values);
  std::fputs("\n", stderr);
  if (running_wave) print_place(*running_wave);
}

}  // namespace

void note(const char* format, ...) {
  std::va_list values;
  va_start(values, format);
  print(format, values);
  va_end(values);
}

void stop(Status status, const char* format, ...) {
  std::va_list values;
  va_start(values, format);
  print(format, values);
  _exit(int(status));
}

void stop_at_trap() {
  note("trap");
  std::abort();
}

// The Makefile's stubs call this.
extern "C" void emulator_lacks_call(const char* name) {
  stop(Status::unsupported, "unsupported runtime call: %s", name);
}

}  // namespace emulator
