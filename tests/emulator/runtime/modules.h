// Finding the kernels and variables of a program and of the modules that it loads.
#pragma once
#include "runtime/api.h"

namespace runtime {

// A hipFunction_t is the address of an emulator::Kernel.
const emulator::Kernel& kernel_of(hipFunction_t);

// By its function on the host. Each device has its own copy of the code, as of the variables.
const emulator::Kernel& find_kernel(const void* host_function, int device = current_device);
emulator::Symbol find_variable(const void* host_variable);

// For the calls that take either a function on the host or a hipFunction_t.
const emulator::Kernel& find_any_kernel(const void* function, int device = current_device);

// How many blocks of a kernel fit one compute unit.
int blocks_per_unit(const emulator::Kernel&, int block_threads, size_t dynamic_shared_bytes);

}  // namespace runtime
