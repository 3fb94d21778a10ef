#include "hipify_support/conversion.h"
#include "hipify_support/integer.h"
#include "hipify_support/min_max.h"
#include "hipify_support/ptx_convert.h"
#include <hip/hip_runtime.h>
#include <hip/hip_runtime.h>
#include <stdio.h>

typedef unsigned char uchar;
#define RADIUS 1
#define TILE 16
#define SAFE_CALL(call) do { hipError_t e = call; if (hipSuccess != e) { puts(hipGetErrorName(e)); return 1; } } while (0)

template <typename T> struct PtrStep {
    T* data;
    size_t step;
    int cols, rows;
    __host__ __device__ __forceinline__ T& operator()(int y, int x) const { return ((T*)((char*)data + y * step))[x]; }
};
template <typename T, int N> struct TypeVec;
template <> struct TypeVec<uchar, 3> { typedef uchar3 vec_type; };
template <> struct TypeVec<uchar, 4> { typedef uchar4 vec_type; };
template <> struct TypeVec<float, 4> { typedef float4 vec_type; };

template <typename T> __device__ __forceinline__ T saturate_cast(float v) { return T(v); }
template <> __device__ __forceinline__ uchar saturate_cast<uchar>(float v) {
    uint res = 0;
    HIPIFY_PTX((_ptx::cvt_u8_f32<_ptx::dot_rni | _ptx::dot_sat>(_ops[0], _ops[1]);), _ptx::output_r(res), _ptx::input_f(v));
    return res;
}
#define VEC_OP(op, in, out) \
    __device__ __forceinline__ out##4 operator op(const in##4& a, float s) { return make_##out##4(a.x op s, a.y op s, a.z op s, a.w op s); }
VEC_OP(*, uchar, float)
VEC_OP(*, float, float)
__device__ __forceinline__ float4 operator+(const float4& a, const float4& b) { return make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w); }

__constant__ float c_kernel[9] = {0, -1, 0, -1, 6, -1, 0, -1, 0};

__global__ void sharpen(const PtrStep<uchar4> src, PtrStep<TypeVec<uchar, 3>::vec_type> dst) {
    __shared__ uchar4 tile[TILE + 2 * RADIUS][TILE + 2 * RADIUS];
    const int x0 = __mul24(blockIdx.x, TILE), y0 = hipify::umul24(blockIdx.y, TILE);
    for (int j = threadIdx.y; j < TILE + 2; j += blockDim.y)
        for (int i = threadIdx.x; i < TILE + 2; i += blockDim.x)
            tile[j][i] = src(::min(::max(y0 + j - 1, 0), src.rows - 1), ::min(::max(x0 + i - 1, 0), src.cols - 1));
    __syncthreads();
    const int x = x0 + threadIdx.x, y = y0 + threadIdx.y;
    if (x >= dst.cols || y >= dst.rows) return;
    TypeVec<float, 4>::vec_type sum = {0.0f, 0, 0, 0};
#pragma unroll 9
    for (int k = 0; k < 9; ++k) sum = sum + tile[threadIdx.y + k / 3][threadIdx.x + k % 3] * c_kernel[k];
    sum = sum * 0.5f;
    dst(y, x) = make_uchar3(saturate_cast<uchar>(sum.x), saturate_cast<uchar>(sum.y), hipify::saturatef(sum.z / 256.f) * 255.f);
}

__global__ void histogram(const PtrStep<uchar3> src, uint* bins) {
    __shared__ uint local[8];
    if (threadIdx.x < 8) local[threadIdx.x] = 0;
    __syncthreads();
    for (int x = threadIdx.x; x < src.cols; x += blockDim.x) {
        const uchar3 p = src(blockIdx.x, x);
        atomicInc(&local[(p.x * 77 + p.y * 150 + p.z * 29) >> 13], 0xffffffffu);
        atomicAdd(&bins[8], __usad(p.x, p.y, p.z));
    }
    __syncthreads();
    if (threadIdx.x < 8) ::atomicAdd(bins + threadIdx.x, local[threadIdx.x]);
}

int main() {
    enum { W = 37, H = 21 };
    static uchar4 image[H][W];
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) image[y][x] = make_uchar4(x * x + y, 11 * y + x, (x ^ y) * 9, 255);
    PtrStep<uchar4> src = {0, 0, W, H};
    PtrStep<uchar3> dst = {0, 0, W, H};
    uint *bins, counts[9];
    SAFE_CALL(hipMallocPitch(&src.data, &src.step, W * sizeof(uchar4), H));
    SAFE_CALL(hipMallocPitch((void**)&dst.data, &dst.step, W * sizeof(uchar3), H));
    SAFE_CALL(hipMalloc(&bins, sizeof counts));
    SAFE_CALL(hipMemset(bins, 0, sizeof counts));
    SAFE_CALL(hipMemcpy2D(src.data, src.step, image, sizeof image[0], sizeof image[0], H, hipMemcpyHostToDevice));
    const dim3 block(TILE, TILE), grid((W + block.x - 1) / block.x, (H + block.y - 1) / block.y);
    sharpen <<<grid, block >>> (src, dst);
    histogram <<<H, 32 >>> (dst, bins);
    SAFE_CALL(hipMemcpy(counts, bins, sizeof counts, hipMemcpyDeviceToHost));
    for (int i = 0; i < 9; i++) printf("%u%c", counts[i], i == 8 ? '\n' : ' ');
    SAFE_CALL(hipDeviceReset());
}
