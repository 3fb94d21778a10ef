#include "machine/kernel_inputs.h"

#include "machine/host_calls.h"

namespace emulator {
namespace {

auto& unused_inputs = *new std::vector<KernelInputs*>;

u64 heap() {
  static void* const state = allocate(1 << 20);
  return u64(state);
}

u64 hidden_value(std::string_view kind, const Launch& launch, const KernelInputs& inputs) {
  const std::pair<std::string_view, u64> values[] = {
      {"hidden_block_count_x", launch.grid[0]},
      {"hidden_block_count_y", launch.grid[1]},
      {"hidden_block_count_z", launch.grid[2]},
      {"hidden_group_size_x", launch.block[0]},
      {"hidden_group_size_y", launch.block[1]},
      {"hidden_group_size_z", launch.block[2]},
      {"hidden_remainder_x", 0},
      {"hidden_remainder_y", 0},
      {"hidden_remainder_z", 0},
      {"hidden_global_offset_x", 0},
      {"hidden_global_offset_y", 0},
      {"hidden_global_offset_z", 0},
      {"hidden_grid_dims", inputs.packet.dimensions},
      {"hidden_dynamic_lds_size", launch.dynamic_shared_bytes},
      {"hidden_multigrid_sync_arg", launch.cooperative ? u64(&inputs.grid_sync) : 0},
      {"hidden_queue_ptr", u64(inputs.queue)},
      {"hidden_default_queue", 0},
      {"hidden_completion_action", 0},
      {"hidden_none", 0},
  };
  for (const auto& [name, value] : values)
    if (kind == name) return value;
  if (kind == "hidden_hostcall_buffer") return u64(host_call_buffer());
  if (kind == "hidden_heap_v1") return heap();
  stop(Status::unsupported, "unsupported argument of %s: %s", launch.kernel->name.c_str(), kind.data());
}

}  // namespace

KernelInputs* prepare_inputs(const Launch& launch) {
  if (launch.arguments.size() > sizeof KernelInputs::arguments)
    stop(Status::unsupported, "unsupported size of arguments: %zu bytes", launch.arguments.size());
  if (unused_inputs.empty()) recycle(static_cast<KernelInputs*>(allocate(sizeof(KernelInputs))));
  KernelInputs& inputs = *unused_inputs.back();
  unused_inputs.pop_back();

  const Kernel& kernel = *launch.kernel;
  inputs.packet = {.dimensions = 3,
                   .private_bytes = kernel.private_bytes,
                   .shared_bytes = kernel.shared_bytes + launch.dynamic_shared_bytes};
  for (int axis = 0; axis < 3; ++axis) {
    inputs.packet.block[axis] = launch.block[axis];
    inputs.packet.grid_in_threads[axis] = launch.grid[axis] * launch.block[axis];
  }
  inputs.grid_sync = {.grids = 1, .blocks = launch.grid[0] * launch.grid[1] * launch.grid[2]};

  std::memcpy(inputs.arguments, launch.arguments.data(), launch.arguments.size());
  for (const Argument& argument : kernel.hidden_arguments) {
    const u64 value = hidden_value(argument.kind, launch, inputs);
    std::memcpy(inputs.arguments + argument.offset, &value, argument.size);
  }
  return &inputs;
}

void recycle(KernelInputs* inputs) { unused_inputs.push_back(inputs); }

}  // namespace emulator
