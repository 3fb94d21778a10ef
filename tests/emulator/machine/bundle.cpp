#include "machine/bundle.h"

#include "machine/elf_file.h"
#include "machine/machine.h"

// LLVM needs zstd's library, but not its header.
extern "C" std::size_t ZSTD_decompress(void* to, std::size_t capacity, const void* from, std::size_t bytes);

namespace emulator {
namespace {

bool starts_with(const char* image, std::string_view magic) { return !std::strncmp(image, magic.data(), magic.size()); }

// The header has a version, a method, two sizes (32 bits each in version 2, 64 in version 3) and a hash.
std::string decompress(const char* image) {
  const u16 version = read_at<u16>(image + 4), method = read_at<u16>(image + 6), zstd = 1;
  if ((version != 2 && version != 3) || method != zstd)
    stop(Status::unsupported, "unsupported compressed bundle: version %u, method %u", version, method);
  const u64 header = version == 2 ? 24 : 32;
  const u64 total = version == 2 ? read_at<u32>(image + 8) : read_at<u64>(image + 8);
  std::string bundle(version == 2 ? read_at<u32>(image + 12) : read_at<u64>(image + 16), '\0');
  if (ZSTD_decompress(bundle.data(), bundle.size(), image + header, total - header) != bundle.size()) return "";
  return bundle;
}

std::string gpu_of(const ElfFile& elf) {
  switch (const u8 number = elf.header().e_flags) {
    case 0x3f: return "gfx90a";
    case 0x41: return "gfx1100";
    case 0x4c: return "gfx942";
    default: return "the one with ELF number " + std::to_string(number);
  }
}

}  // namespace

Bundle::Bundle(const void* given) {
  const char* image = static_cast<const char*>(given);
  if (starts_with(image, COMPRESSED_BUNDLE_MAGIC)) image = (decompressed_ = decompress(image)).c_str();
  if (const ElfFile elf{image}; starts_with(image, ELFMAG) && elf.header().e_machine == EM_AMDGPU)
    objects.push_back({gpu_of(elf), {image, elf.size()}});
  if (!starts_with(image, BUNDLE_MAGIC)) return;

  struct Entry {
    u64 offset, size, id_length;
  };
  const char* next = image + BUNDLE_MAGIC.size() + sizeof(u64);
  for (u64 left = read_at<u64>(image + BUNDLE_MAGIC.size()); left; --left) {
    const auto entry = read_at<Entry>(next);
    const std::string id(next + sizeof entry, entry.id_length);  // hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-
    next += sizeof entry + entry.id_length;
    if (const size_t name = id.find("gfx"); name != id.npos && entry.size)
      objects.push_back({id.substr(name, id.find(':') - name), {image + entry.offset, entry.size}});
  }
}

}  // namespace emulator
