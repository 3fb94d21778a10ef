#include "machine/block_starter.h"

#include <algorithm>

#include "machine/code.h"

namespace emulator {
namespace {

constexpr u64 SHARED_GRANULE = 512;

// LLVM's AMDGPU guide gives the fields under "Kernel Descriptor".
struct Descriptor {
  u32 shared_bytes, private_bytes, argument_bytes, reserved;
  i64 entry_offset;
  u32 more_reserved[5], resources3, resources1, resources2;
  u16 properties, preloaded_arguments;

  u32 f32_denormal_mode() const { return bit_field(resources1, 16, 2); }
  u32 user_register_count() const { return bit_field(resources2, 1, 5); }
  bool wants_block_index(int axis) const { return bit(resources2, 7 + axis); }
  int thread_index_axes() const { return 1 + bit_field(resources2, 11, 2); }
};

auto& unused_waves = *new std::vector<Wave*>;

bool poisons() {
  static const bool poisons = setting("POISON", 0);
  return poisons;
}

std::vector<u32> user_registers(const Descriptor& descriptor, const KernelInputs& inputs) {
  const auto pair = [](const void* address) { return std::vector<u32>{u32(u64(address)), u32(u64(address) >> 32)}; };
  // In the order of the bits that ask for them.
  const std::vector<u32> offered[] = {
      {0, 0, 0, 1 << 23},  // the stack's buffer resource, which adds the lane to each address
      pair(&inputs.packet),
      pair(inputs.queue),
      pair(inputs.arguments),
      {0, 0},  // the dispatch's id
      {0, 0},  // the start of flat scratch
      {descriptor.private_bytes},
  };
  std::vector<u32> registers;
  for (size_t k = 0; k < std::size(offered); ++k)
    if (bit(descriptor.properties, k)) registers.insert(registers.end(), offered[k].begin(), offered[k].end());
  registers.resize(descriptor.user_register_count());
  return registers;
}

// All three GPUs give the thread's index in v0, with ten bits for each axis that the kernel uses.
std::vector<u32> packed_thread_indices(const u32* size, int axes) {
  std::vector<u32> packed;
  for (u32 z = 0; z < size[2]; ++z)
    for (u32 y = 0; y < size[1]; ++y)
      for (u32 x = 0; x < size[0]; ++x) packed.push_back((x | y << 10 | z << 20) & low_bits(10 * axes));
  return packed;
}

}  // namespace

BlockStarter::BlockStarter(const Launch& launch, const KernelInputs& inputs) : launch_(launch) {
  const Kernel& kernel = *launch.kernel;
  const auto descriptor = read_at<Descriptor>(kernel.descriptor);
  if (descriptor.preloaded_arguments)
    stop(Status::unsupported, "unsupported in %s: arguments preloaded into registers", kernel.name.c_str());
  if (int(kernel.lanes) != gpu().lanes)
    stop(Status::unsupported, "unsupported in %s: %u lanes on %s", kernel.name.c_str(), kernel.lanes, gpu().name);
  entry_ = kernel.module->code->at(kernel.descriptor + descriptor.entry_offset);
  user_registers_ = user_registers(descriptor, inputs);
  for (int axis = 0; axis < 3; ++axis)
    if (descriptor.wants_block_index(axis)) block_index_axes_.push_back(axis);
  packed_thread_indices_ = packed_thread_indices(launch.block, descriptor.thread_index_axes());
  flushes_denormals_ = descriptor.f32_denormal_mode() == 0;
}

void BlockStarter::start(Block& block, u64 number) const {
  for (int axis = 0; axis < 3; ++axis) {
    block.index[axis] = number % launch_.grid[axis];
    number /= launch_.grid[axis];
  }
  const u32 shared_bytes = launch_.kernel->shared_bytes + launch_.dynamic_shared_bytes;
  block.shared.assign(round_up(shared_bytes, SHARED_GRANULE), poisons() ? 0xff : 0);
  block.alive = round_up(packed_thread_indices_.size(), launch_.kernel->lanes) / launch_.kernel->lanes;
  for (int wave = 0; wave < block.alive; ++wave) {
    if (unused_waves.empty()) unused_waves.push_back(new Wave());
    block.waves.push_back(unused_waves.back());
    unused_waves.pop_back();
    start(*block.waves.back(), block, wave);
  }
}

void BlockStarter::start(Wave& wave, Block& block, int number) const {
  const Kernel& kernel = *launch_.kernel;
  wave.state = Wave::State::ready;
  wave.indexed_operands = 0;
  wave.flushes_denormals = flushes_denormals_;
  wave.lanes = kernel.lanes;
  wave.number = number;
  wave.next = entry_;
  wave.block = &block;
  wave.stack_bytes = round_up(kernel.private_bytes + (kernel.dynamic_stack ? launch_.stack_bytes : 0), 16);
  wave.stacks.resize(std::max(wave.stacks.size(), size_t(wave.lanes) * wave.stack_bytes));
  if (poisons()) {
    std::memset(wave.v, 0xff, sizeof wave.v[0] * std::min<u32>(kernel.vector_registers, SPARE));
    std::memset(wave.stacks.data(), 0xff, size_t(wave.lanes) * wave.stack_bytes);
  }

  u32* next = std::copy(user_registers_.begin(), user_registers_.end(), wave.s);
  for (int axis : block_index_axes_) *next++ = block.index[axis];
  next[0] = next[1] = 0;  // the block's information and the wavefront's offset in scratch, if asked for

  const size_t first = number * wave.lanes,
               threads = std::min<size_t>(wave.lanes, packed_thread_indices_.size() - first);
  std::copy_n(&packed_thread_indices_[first], threads, wave.v[0]);
  wave.set_exec(low_bits(threads));
}

void BlockStarter::retire(Block& block) {
  unused_waves.insert(unused_waves.end(), block.waves.begin(), block.waves.end());
}

}  // namespace emulator
