#include "hipify_support/cache_hints.h"
#include "hipify_support/last_error.h"
#include "hipify_support/min_max.h"
#include "hipify_support/static_symbols.h"
#include "hipify_support/warp_intrinsics.h"
#include "hipify_support/warp_size.h"
#include "hip/hip_runtime.h"
#include "solver.h"

template <class T>
struct SharedMemory {
    __device__ inline operator T*() {
        extern __shared__ __align__(sizeof(T)) unsigned char bytes[];
        return reinterpret_cast<T*>(bytes);
    }
};

template <unsigned THREADS_PER_ROW>
__global__ void spmv_vector(const csr_matrix A, const double* x, double* y) {
    const int thread = blockDim.x * blockIdx.x + threadIdx.x, lane = thread & (THREADS_PER_ROW - 1), row = thread / THREADS_PER_ROW;
    const unsigned mask = hipify_ballot_sync(0xffffffff, row < A.rows);
    if (row >= A.rows) return;
    double sum = 0;
    for (int j = A.starts[row] + lane; j < A.starts[row + 1]; j += THREADS_PER_ROW) sum += A.values[j] * __ldg(x + A.columns[j]);
    for (int offset = THREADS_PER_ROW / 2; offset; offset >>= 1) sum += hipify_shfl_down_sync(mask, sum, offset, THREADS_PER_ROW);
    if (lane == 0) y[row] = sum;
}

static __device__ unsigned int retired = 0;
static __device__ double partial[2], total; HIPIFY_USED_BY_HOST(total)

template <unsigned BLOCK>
__global__ void dot_kernel(int n, const double* x, const double* y) {
    double* sums = SharedMemory<double>();
    const unsigned tid = threadIdx.x, i = blockIdx.x * BLOCK + tid;
    sums[tid] = i < n ? x[i] * y[i] : 0;
    __syncthreads();
    if (BLOCK >= 128 && tid < 64) sums[tid] += sums[tid + 64];
    __syncthreads();
    if (tid < hipify_warp_size) {
        volatile double* v = sums;
        for (int step = hipify_warp_size; step > 0; step >>= 1) {
            double both = v[tid] + v[tid + step];
            hipify_syncwarp();
            v[tid] = both;
            hipify_syncwarp();
        }
    }
    if (tid == 0) {
        partial[blockIdx.x] = sums[0];
        __threadfence();
        if (atomicInc(&retired, gridDim.x - 1) == gridDim.x - 1) total = __ldcg(partial) + __ldcg(partial + 1);
    }
}

namespace {
__global__ void axpby_kernel(int n, double a, const double* x, double b, double* y) {
    for (int i = threadIdx.x + blockIdx.x * blockDim.x; i < n; i += blockDim.x * gridDim.x) y[i] = a * x[i] + b * y[i];
}
}

hipError_t spmv(csr_matrix A, const double* x, double* y) {
    void (*kernel)(csr_matrix, const double*, double*) = A.rows > 1000 ? spmv_vector<32> : spmv_vector<4>;
    kernel<<<(A.rows * 4 + 127) / 128, 128>>>(A, x, y);
    return hipGetLastError();
}
double dot(int n, const double* x, const double* y) {
    double result;
    dot_kernel<128><<<2, 128, 128 * sizeof(double)>>>(n, x, y);
    hipMemcpyFromSymbol(&result, total, sizeof result);
    return result;
}
void axpby(int n, double a, const double* x, double b, double* y) {
    int grid, block;
    hipOccupancyMaxPotentialBlockSize(&grid, &block, axpby_kernel, 0, 256);
    axpby_kernel<<<min(grid, (n + block - 1) / block), block>>>(n, a, x, b, y);
}
