#include "hipify_support/execution.h"
#include "hipify_support/locks.h"
#include "hipify_support/min_max.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <initializer_list>

#include "latch.cuh"

constexpr int CELLS = 3;

struct Table {
  Latch latches[CELLS];
  int locks[CELLS];
  volatile int sums[CELLS];
  int tickets;
};

__device__ int key() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ void add(Table* table, int cell, int value) {
  __threadfence();
  table->sums[cell] = table->sums[cell] + value;
  __threadfence();
}

__global__ void with_flag(Table* table) {
  const int cell = key() % CELLS;
  bool done = false;
  while (!done) HIPIFY_RECONVERGING {
    if (atomicCAS(&table->locks[cell], 0, 1) == 0) {
      add(table, cell, key());
      atomicExch(&table->locks[cell], 0);
      done = true;
    }
  }
}

__global__ void with_next_item(Table* table) {
  for (int item = 0; item < 2;)
    HIPIFY_RECONVERGING if (table->latches[item].try_take()) {
      add(table, item, key());
      table->latches[item++].give_back();
    }
}

__global__ void with_break(Table* table) {
  const int cell = key() % CELLS;
  hipify::in_turns([&] { for (unsigned pause = 8;; pause = min(2 * pause, 64u)) {
    if (atomicExch(&table->locks[cell], 1) != 0) {
      hipify::nanosleep(pause);
      continue;
    }
    add(table, cell, 2);
    atomicExch(&table->locks[cell], 0);
    break;
  } });
}

__device__ int next_ticket(Table* table) {
  return hipify::result_in_turns([&]() -> int { while (true) {
    if (table->latches[0].try_take()) {
      add(table, 0, 1);
      const int ticket = table->sums[0];
      table->latches[0].give_back();
      return ticket;
    }
  } });
}

__global__ void with_return(Table* table) { atomicAdd(&table->tickets, next_ticket(table)); }

__global__ void spinning_first(Table* table) {
  if (key() % 5 == 0) return;
  hipify::in_turns([&] { while (atomicCAS(&table->locks[1], 0, 1) != 0);
  add(table, 1, 1);
  const int ticket = table->sums[1];
  atomicExch(&table->locks[1], 0);
  atomicAdd(&table->tickets, ticket); });
}

__global__ void two_behind_calls(Table* table) {
  const int from = key() % 2;
  hipify::in_turns([&] { table->latches[from].take();
  table->latches[2].take();
  add(table, from, -1);
  add(table, 2, 1);
  table->latches[from].give_back();
  table->latches[2].give_back(); });
}

__global__ void one_thread_of_each_block(Table* table) {
  if (threadIdx.x == 0) table->latches[0].take();
  __syncthreads();
  if (threadIdx.x < CELLS) add(table, threadIdx.x, 7);
  __syncthreads();
  if (threadIdx.x == 0) table->latches[0].give_back();
}

int main() {
  Table* table;
  hipMallocManaged(&table, sizeof *table);
  for (auto kernel : {with_flag, with_next_item, with_break, with_return, spinning_first, two_behind_calls,
                      one_thread_of_each_block}) {
    hipMemset(table, 0, sizeof *table);
    kernel<<<2, 96>>>(table);
    hipDeviceSynchronize();
    printf("%d %d %d, tickets %d\n", table->sums[0], table->sums[1], table->sums[2], table->tickets);
  }
}
