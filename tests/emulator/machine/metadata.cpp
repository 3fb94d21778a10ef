#include "machine/metadata.h"

#include <elf.h>

#include "machine/numbers.h"

namespace emulator {
namespace {

constexpr u32 METADATA_NOTE = 32;

// A MessagePack value. A map's items are its keys and values in turn.
struct Value {
  u32 number = 0;
  std::string_view text;
  std::vector<Value> items;

  const Value& operator[](std::string_view key) const {
    static const Value absent;
    for (size_t k = 0; k + 1 < items.size(); k += 2)
      if (items[k].text == key) return items[k + 1];
    return absent;
  }
};

u64 read_big_endian(const char*& next, int bytes) {
  u64 number = 0;
  while (bytes--) number = number << 8 | u8(*next++);
  return number;
}

Value read_value(const char*& next) {
  Value value;
  u64 items = 0, length = 0;
  switch (const u8 tag = *next++) {
    case 0x00 ... 0x7f: value.number = tag; break;
    case 0x80 ... 0x8f: items = 2 * (tag & 15); break;
    case 0x90 ... 0x9f: items = tag & 15; break;
    case 0xa0 ... 0xbf: length = tag & 31; break;
    case 0xc2 ... 0xc3: value.number = tag & 1; break;
    case 0xcc ... 0xd3: value.number = read_big_endian(next, 1 << (tag & 3)); break;
    case 0xd9 ... 0xdb: length = read_big_endian(next, 1 << (tag - 0xd9)); break;
    case 0xdc ... 0xdd: items = read_big_endian(next, 2 << (tag & 1)); break;
    case 0xde ... 0xdf: items = 2 * read_big_endian(next, 2 << (tag & 1)); break;
    default: stop(Status::unsupported, "unsupported MessagePack tag in a kernel's metadata: %#x", tag);
  }
  value.text = {next, length};
  next += length;
  while (items--) value.items.push_back(read_value(next));
  return value;
}

Kernel kernel_from(const Value& fields, Module& module) {
  Kernel kernel{
      .name = std::string(fields[".name"].text),
      .module = &module,
      .descriptor = module.symbols.at(std::string(fields[".symbol"].text)).address,
      .argument_bytes = fields[".kernarg_segment_size"].number,
      .shared_bytes = fields[".group_segment_fixed_size"].number,
      .private_bytes = fields[".private_segment_fixed_size"].number,
      .max_threads = fields[".max_flat_workgroup_size"].number,
      .lanes = fields[".wavefront_size"].number,
      .vector_registers = fields[".vgpr_count"].number,
      .scalar_registers = fields[".sgpr_count"].number,
      .dynamic_stack = fields[".uses_dynamic_stack"].number != 0,
  };
  for (const Value& each : fields[".args"].items) {
    const Argument argument{each[".offset"].number, each[".size"].number, std::string(each[".value_kind"].text)};
    (argument.kind.starts_with("hidden_") ? kernel.hidden_arguments : kernel.arguments).push_back(argument);
  }
  return kernel;
}

}  // namespace

void read_kernels(std::string_view notes, Module& module) {
  for (const char* next = notes.begin(); next < notes.end();) {
    const auto note = read_at<Elf64_Nhdr>(next);
    const char* contents = next + sizeof note + round_up(note.n_namesz, 4);
    next = contents + round_up(note.n_descsz, 4);
    if (note.n_type != METADATA_NOTE) continue;
    const Value root = read_value(contents);
    for (const Value& fields : root["amdhsa.kernels"].items)
      module.kernels.emplace(fields[".name"].text, kernel_from(fields, module));
  }
}

}  // namespace emulator
