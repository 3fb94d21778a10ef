#include "machine/disassembler.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "machine/elf_file.h"
#include "machine/machine.h"

namespace emulator {
namespace {

// That of the newest compiler which had a part in the code. An older one can misread it in silence:
// LLVM 19 leaves out which half of a register gfx1100's 16-bit instructions use.
std::string disassembler_for(const ElfFile& elf) {
  constexpr std::string_view mark = "clang version ";
  const std::string_view comment = elf.contents(".comment");
  int release = 19;
  for (size_t at = 0; (at = comment.find(mark, at)) != comment.npos;)
    release = std::max(release, std::atoi(&comment[at += mark.size()]));
  return "llvm-objdump-" + std::to_string(release);
}

// What a command prints for this input, or nothing if it fails.
std::string output_of(const char* const* command, std::string_view input) {
  const int in = memfd_create("input", MFD_CLOEXEC), out = memfd_create("output", MFD_CLOEXEC);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, in, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, out, STDOUT_FILENO);
  pid_t child;
  int status = 0;
  if (pwrite(in, input.data(), input.size(), 0) == ssize_t(input.size()) &&
      !posix_spawnp(&child, command[0], &files, nullptr, const_cast<char**>(command), environ))
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  std::string output(status ? 0 : lseek(out, 0, SEEK_END), '\0');
  if (pread(out, output.data(), output.size(), 0) != ssize_t(output.size())) output.clear();
  posix_spawn_file_actions_destroy(&files);
  close(in);
  close(out);
  return output;
}

}  // namespace

std::string disassemble(std::string_view elf) {
  const std::string tool = disassembler_for({elf.data()});
  const char* command[] = {tool.c_str(), "--disassemble", "-", nullptr};
  std::string listing = output_of(command, elf);
  if (listing.empty()) stop(Status::unsupported, "%s is missing, or could not read the code object", tool.c_str());
  return listing;
}

}  // namespace emulator
