// A view of an ELF file in memory.
#pragma once
#include <elf.h>

#include <string_view>
#include <vector>

#include "machine/numbers.h"

namespace emulator {

struct ElfFile {
  const char* bytes;

  Elf64_Ehdr header() const { return read_at<Elf64_Ehdr>(bytes); }
  // The linker puts the section headers last.
  u64 size() const { return header().e_shoff + header().e_shnum * sizeof(Elf64_Shdr); }
  std::vector<Elf64_Phdr> segments() const { return array<Elf64_Phdr>(header().e_phoff, header().e_phnum); }
  std::vector<Elf64_Shdr> sections() const { return array<Elf64_Shdr>(header().e_shoff, header().e_shnum); }

  template <class Entry>
  std::vector<Entry> entries(const Elf64_Shdr& section) const {
    return array<Entry>(section.sh_offset, section.sh_size / sizeof(Entry));
  }

  // Empty if there is no such section.
  std::string_view contents(std::string_view name) const {
    const std::vector<Elf64_Shdr> all = sections();
    for (const Elf64_Shdr& section : all)
      if (name == bytes + all[header().e_shstrndx].sh_offset + section.sh_name)
        return {bytes + section.sh_offset, section.sh_size};
    return {};
  }

  template <class Entry>
  std::vector<Entry> array(u64 offset, u64 count) const {
    std::vector<Entry> result(count);
    std::memcpy(result.data(), bytes + offset, count * sizeof(Entry));
    return result;
  }
};

}  // namespace emulator
