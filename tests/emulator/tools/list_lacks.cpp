// scripts/emulate --lacks FILE...: lists the instructions that the emulator lacks, without running anything.
#include <cstdio>
#include <fstream>
#include <sstream>

#include "instructions/opcodes.h"
#include "machine/bundle.h"
#include "machine/elf_file.h"
#include "machine/gpu.h"

namespace emulator {
namespace {

// How often each thing is lacking, by GPU.
using Lacks = std::map<std::pair<std::string, std::string>, int>;

// The addresses of the code are made to point into the file, where decoders read an instruction's encoding.
const u8* base_of(const ElfFile& elf) {
  for (const Elf64_Phdr& segment : elf.segments())
    if (segment.p_flags & PF_X) return reinterpret_cast<const u8*>(elf.bytes) + segment.p_offset - segment.p_vaddr;
  return nullptr;
}

void add_lacks(const CodeObject& object, Lacks& lacks) {
  const Gpu* gpu = find_gpu(object.gpu);
  if (!gpu) return void(++lacks[{object.gpu, "the GPU itself"}]);
  Code code(object.elf, base_of({object.elf.data()}), *gpu);
  for (const Instruction& instruction : code.instructions())
    if (const Decoded decoded = decode(instruction, *gpu); !decoded.operation) ++lacks[{object.gpu, decoded.lack}];
}

// A host file has its bundles in one section, each aligned. Any other file is a bundle or a code object itself.
std::vector<const char*> images_in(const std::string& file) {
  const ElfFile elf{file.data()};
  if (file.size() < sizeof(Elf64_Ehdr)) return {};
  if (!file.starts_with(ELFMAG)) return {file.data()};
  if (elf.size() > file.size()) return {};
  if (elf.header().e_machine == EM_AMDGPU) return {file.data()};
  std::vector<const char*> images;
  const std::string_view section = elf.contents(".hip_fatbin");
  for (size_t offset = 0; offset < section.size(); offset += 4096) {
    const std::string_view rest = section.substr(offset);
    if (rest.starts_with(BUNDLE_MAGIC) || rest.starts_with(COMPRESSED_BUNDLE_MAGIC)) images.push_back(rest.data());
  }
  return images;
}

constexpr int NO_CODE = 2;

int list_lacks(const char* path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  const std::string file = contents.str();
  Lacks lacks;
  bool has_code = false;
  for (const char* image : images_in(file)) {
    const Bundle bundle(image);
    for (const CodeObject& object : bundle.objects) add_lacks(object, lacks);
    has_code |= !bundle.objects.empty();
  }
  if (!has_code) std::fprintf(stderr, "emulator: %s cannot be read, or has no code for an AMD GPU\n", path);
  for (const auto& [lack, count] : lacks)
    std::printf("%s\t%s\t%s\t%d\n", path, lack.first.c_str(), lack.second.c_str(), count);
  return !has_code ? NO_CODE : lacks.empty() ? 0 : int(Status::unsupported);
}

}  // namespace
}  // namespace emulator

int main(int count, char** arguments) {
  int status = 0;
  for (int k = 1; k < count; ++k) status = std::max(status, emulator::list_lacks(arguments[k]));
  return status;
}
