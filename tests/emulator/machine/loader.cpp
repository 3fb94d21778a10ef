// Puts a code object into the GPU's memory.
#include <algorithm>

#include "machine/bundle.h"
#include "machine/code.h"
#include "machine/elf_file.h"
#include "machine/metadata.h"

namespace emulator {
namespace {

constexpr u32 R_AMDGPU_ABS64 = 3, R_AMDGPU_RELATIVE64 = 13;

u8* map_segments(const ElfFile& elf) {
  u64 span = 0;
  for (const Elf64_Phdr& segment : elf.segments()) span = std::max(span, segment.p_vaddr + segment.p_memsz);
  u8* base = static_cast<u8*>(allocate(span));
  if (!base) stop(Status::unsupported, "no memory for a code object of %lu bytes", span);
  for (const Elf64_Phdr& segment : elf.segments())
    if (segment.p_type == PT_LOAD) std::memcpy(base + segment.p_vaddr, elf.bytes + segment.p_offset, segment.p_filesz);
  return base;
}

void relocate(const Elf64_Rela& relocation, const std::vector<Elf64_Sym>& symbols, u8* base) {
  const u32 type = ELF64_R_TYPE(relocation.r_info);
  if (type != R_AMDGPU_ABS64 && type != R_AMDGPU_RELATIVE64)
    stop(Status::unsupported, "unsupported relocation: %u", type);
  const u64 symbol = symbols[ELF64_R_SYM(relocation.r_info)].st_value;
  write_at(base + relocation.r_offset, base + symbol + relocation.r_addend);
}

void link(const ElfFile& elf, Module& module) {
  const std::vector<Elf64_Shdr> sections = elf.sections();
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type == SHT_DYNSYM) {
      const char* names = elf.bytes + sections[section.sh_link].sh_offset;
      for (const Elf64_Sym& symbol : elf.entries<Elf64_Sym>(section))
        if (symbol.st_shndx != SHN_UNDEF)
          module.symbols[names + symbol.st_name] = {module.base + symbol.st_value, symbol.st_size};
    } else if (section.sh_type == SHT_RELA && section.sh_flags & SHF_ALLOC) {
      const auto symbols = elf.entries<Elf64_Sym>(sections[section.sh_link]);
      for (const Elf64_Rela& relocation : elf.entries<Elf64_Rela>(section)) relocate(relocation, symbols, module.base);
    }
  }
}

}  // namespace

Module* load(const void* image) {
  const Bundle bundle(image);
  for (const CodeObject& object : bundle.objects) {
    if (object.gpu != gpu().name) continue;
    const ElfFile elf{object.elf.data()};
    Module* module = new Module{.base = map_segments(elf)};
    link(elf, *module);
    read_kernels(elf.contents(".note"), *module);
    module->code = new Code(object.elf, module->base, gpu());
    return module;
  }
  return nullptr;
}

}  // namespace emulator
