#include <assert.h>
#include <math.h>
#include "packed.cuh"

__global__ void layernorm(floatX* __restrict__ out, floatX* __restrict__ mean, const floatX* __restrict__ in, int N, int C) {
    assert(blockDim.x == WARP_SIZE);
    extern __shared__ char* params[];
    x128* row = reinterpret_cast<x128*>(params) + threadIdx.y * C / x128::size;
    int idx = blockIdx.x * blockDim.y + threadIdx.y;
    if (idx >= N) return;
    float sum = 0.0f;
    for (int c = threadIdx.x * x128::size; c < C; c += WARP_SIZE * x128::size) {
        x128 data = load_streaming(in + idx * C + c);
        for (int k = 0; k < x128::size; ++k) sum += (float)data[k];
        row[c / x128::size] = data;
    }
    float m = warpSum(sum) / C, v = 0.f;
    for (int c = threadIdx.x * x128::size; c < C; c += WARP_SIZE * x128::size)
        for (int k = 0; k < x128::size; ++k) v += ((float)row[c / x128::size][k] - m) * ((float)row[c / x128::size][k] - m);
    float s = rsqrtf(warpSum(v) / C + 1e-5f);
    for (int c = threadIdx.x * x128::size; c < C; c += WARP_SIZE * x128::size) {
        x128 result;
        for (int k = 0; k < x128::size; ++k) result[k] = (floatX)(s * ((float)row[c / x128::size][k] - m));
        store_streaming(out + idx * C + c, result);
    }
    if (threadIdx.x == 0) __stcs(mean + idx, (floatX)m);
}

__global__ void __launch_bounds__(1024, MIN_BLOCKS) gelu_norms(float* norms, const floatX* in, int C) {
    float x = (float)__ldcs(&in[blockIdx.x * C + threadIdx.x]);
    float y = 0.5f * x * (1.0f + tanhf(sqrtf(2.0f / M_PI) * (x + 0.044715f * x * x * x)));
    float top = blockReduce<warpMax>(y, -INFINITY), sum = blockReduce<warpSum>(y);
    if (threadIdx.x == 0) {
        norms[2 * blockIdx.x] = top;
        norms[2 * blockIdx.x + 1] = sum;
    }
}

int main() {
    const int N = 5, C = 256;
    floatX *host, *in, *out, *mean;
    float *norms, found[2 * N];
    cudaCheck(cudaMallocHost(&host, N * C * sizeof(floatX)));
    for (int i = 0; i < N * C; i++) host[i] = (floatX)(float)(i * i % (17 + i / C) - 4);
    cudaCheck(cudaMalloc(&in, N * C * sizeof(floatX)));
    cudaCheck(cudaMalloc(&out, N * C * sizeof(floatX)));
    cudaCheck(cudaMalloc(&mean, N * sizeof(floatX)));
    cudaCheck(cudaMalloc(&norms, sizeof found));
    cudaCheck(cudaMemcpy(in, host, N * C * sizeof(floatX), cudaMemcpyHostToDevice));
    size_t smem = 4 * C * sizeof(floatX);
    cudaCheck(cudaFuncSetAttribute(layernorm, cudaFuncAttributeMaxDynamicSharedMemorySize, smem));
    layernorm<<<CEIL_DIV(N, 4), dim3(WARP_SIZE, 4), smem>>>(out, mean, in, N, C);
    gelu_norms<<<N, C>>>(norms, out, C);
    cudaCheck(cudaGetLastError());
    cudaCheck(cudaMemcpy(host, mean, N * sizeof(floatX), cudaMemcpyDeviceToHost));
    cudaCheck(cudaMemcpy(found, norms, sizeof found, cudaMemcpyDeviceToHost));
    for (int n = 0; n < N; n++) printf("row %d: mean %.3f, top %.2f, sum %.1f\n", n, (float)host[n], found[2 * n], found[2 * n + 1]);
    cudaCheck(cudaFreeHost(host));
}
