// One product of each shape and type that the emulator's matrix instructions have, by AMD's library and by the host.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <rocwmma/rocwmma.hpp>

using namespace rocwmma;

template <int SIZE, int DEPTH, class T, class Sum>
__global__ void multiply(const T* a, const T* b, Sum* c) {
#ifdef __GFX11__
  constexpr bool exists = SIZE == 16 && sizeof(T) < 4;
#else
  constexpr bool exists = true;
#endif
  if constexpr (exists) {
    fragment<matrix_a, SIZE, SIZE, DEPTH, T, row_major> rows;
    fragment<matrix_b, SIZE, SIZE, DEPTH, T, row_major> columns;
    fragment<accumulator, SIZE, SIZE, DEPTH, Sum> sums;
    load_matrix_sync(rows, a, DEPTH);
    load_matrix_sync(columns, b, SIZE);
    load_matrix_sync(sums, c, SIZE, mem_row_major);
    mma_sync(sums, rows, columns, sums);
    store_matrix_sync(c, sums, SIZE, mem_row_major);
  }
}

template <int SIZE, int DEPTH, class T, class Sum>
int wrong_sums(int lanes) {
  T *a, *b;
  Sum* c;
  hipMallocManaged(&a, SIZE * DEPTH * sizeof(T));
  hipMallocManaged(&b, SIZE * DEPTH * sizeof(T));
  hipMallocManaged(&c, SIZE * SIZE * sizeof(Sum));
  const auto of_a = [](int i) { return i * i % 17 + i % 7 - 9; };
  const auto of_b = [](int i) { return i * i % 13 + i % 11 - 12; };
  for (int i = 0; i < SIZE * DEPTH; ++i) a[i] = T(float(of_a(i))), b[i] = T(float(of_b(i)));
  for (int i = 0; i < SIZE * SIZE; ++i) c[i] = i;
  multiply<SIZE, DEPTH><<<1, lanes>>>(a, b, c);
  hipDeviceSynchronize();
  int wrong = 0;
  for (int i = 0; i < SIZE * SIZE; ++i) {
    int sum = i;
    for (int k = 0; k < DEPTH; ++k) sum += of_a(i / SIZE * DEPTH + k) * of_b(k * SIZE + i % SIZE);
    wrong += c[i] != sum;
  }
  return wrong;
}

int main() {
  int lanes;
  hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0);
  int wrong = wrong_sums<16, 16, float16_t, float>(lanes) + wrong_sums<16, 16, bfloat16_t, float>(lanes) +
              wrong_sums<16, 32, int8_t, int>(lanes);
  if (lanes == 64)
    wrong += wrong_sums<32, 8, float16_t, float>(lanes) + wrong_sums<32, 8, bfloat16_t, float>(lanes) +
             wrong_sums<16, 4, float, float>(lanes);
  printf("%d sums are wrong\n", wrong);
}
