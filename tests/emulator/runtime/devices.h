// The emulated devices: what they report, and what a program can set.
#pragma once
#include <set>

#include "runtime/api.h"

namespace runtime {

constexpr int max_block_threads = 1024;
constexpr size_t shared_memory_bytes = 65536;
constexpr size_t pitch_alignment = 256;

int compute_units();
size_t memory_bytes();
hipDeviceProp_t properties(int device);

struct Device {
  unsigned flags = hipDeviceScheduleSpin;
  size_t stack_bytes = 1024, heap_bytes = 8 << 20;
  bool active = false;  // since its first allocation
  std::set<int> peers;
};

Device& device_state(int device = current_device);

}  // namespace runtime
