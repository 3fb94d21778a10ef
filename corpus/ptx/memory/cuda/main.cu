#include <cstdio>

__global__ void exchange(unsigned* flag, const uint4* in, float* total) {
  __shared__ uint4 tile;
  unsigned ready, place = __cvta_generic_to_shared(&tile);
  uint4 row;
  do {
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(ready) : "l"(flag) : "memory");
  } while (!ready);
  asm("ld.global.nc.L2::128B.v4.u32 {%0, %1, %2, %3}, [%4+16];" : "=r"(row.x), "=r"(row.y), "=r"(row.z), "=r"(row.w) : "l"(in));
  asm volatile("cp.async.cg.shared.global [%0], [%1], %2, %3;" :: "r"(place), "l"(in), "n"(16), "r"(row.x));
  asm volatile("cp.async.wait_all;");
  asm volatile("ld.shared.u32 %0, [%1];" : "=r"(ready) : "r"(place));
  asm volatile("red.global.add.f32 [%0], %1;" :: "l"(total), "f"(float(row.w)));
  asm volatile("membar.sys;" ::: "memory");
  asm volatile("st.release.sys.u32 [%0], %1;" :: "l"(flag + 1), "r"(ready) : "memory");
}

int main() {
  uint4* in;
  cudaMallocManaged(&in, 3 * sizeof *in);
  unsigned* flag = &in[2].x;
  float* total = reinterpret_cast<float*>(flag + 2);
  in[0] = make_uint4(0x11223344, 2, 3, 4), in[1] = make_uint4(3, 6, 7, 8);
  flag[0] = 1, flag[1] = 0, *total = 0.5f;
  exchange<<<1, 1>>>(flag, in, total);
  cudaDeviceSynchronize();
  printf("%x %g\n", flag[1], *total);
}
