// The host's side of printf, assert and malloc in kernels, by the protocol of ROCm's device library.
#pragma once

namespace emulator {

// The queue that kernels get as a hidden argument.
void* host_call_buffer();

// Answers all that is in the queue.
void serve_host_calls();

}  // namespace emulator
