// What a kernel finds in memory when it starts: its arguments, the hidden ones too, and its dispatch packet.
#pragma once
#include "machine/machine.h"
#include "machine/numbers.h"

namespace emulator {

// The start of HSA's kernel dispatch packet.
struct DispatchPacket {
  u16 header, dimensions, block[3], reserved;
  u32 grid_in_threads[3], private_bytes, shared_bytes;
};

// What cooperative groups read and count in, for the grid's barrier.
struct GridSync {
  u64 of_all_grids;
  u32 grid_index, grids;
  u64 threads_before, threads_in_all;
  u32 barrier[2], blocks;
};

struct KernelInputs {
  DispatchPacket packet;
  GridSync grid_sync;
  alignas(256) u8 queue[256];
  u8 arguments[1 << 20];
};

KernelInputs* prepare_inputs(const Launch&);
void recycle(KernelInputs*);

}  // namespace emulator
