#include <cstdio>
#include <cuda_runtime_api.h>
#include "vector_ops.h"

const int ATOMS = 96, TILES = ATOMS / TILE_SIZE;
__constant__ Box box;
__device__ double energy;
__device__ unsigned long long forces[3 * ATOMS];

static DEVICE long long toFixed(real x) { return static_cast<long long>(x * 0x100000000); }
static DEVICE void addForce(int atom, real3 f) {
    const real* parts = &f.x;
    for (int k = 0; k < 3; k++) atomicAdd(&forces[atom + k * ATOMS], static_cast<unsigned long long>(toFixed(parts[k])));
}

extern "C" __global__ void __launch_bounds__(96) nonbonded(const real4* __restrict__ posq, const int2* __restrict__ tiles) {
    const unsigned int warp = (blockIdx.x * blockDim.x + threadIdx.x) / TILE_SIZE, tgx = threadIdx.x & (TILE_SIZE - 1);
    const int2 tile = tiles[warp];
    const real4 mine = posq[tile.x * TILE_SIZE + tgx];
    real4 other = __ldg(&posq[tile.y * TILE_SIZE + tgx]);
    real3 force = {0, 0, 0}, reaction = {};
    double sum = 0;
    for (int j = 0; j < TILE_SIZE; j++) {
        real3 d = trim(other) - trim(mine);
        d.x -= rintf(d.x * box.inverse.x) * box.length.x;
        d.y -= floor(d.y * box.inverse.y + 0.5f) * box.length.y;
        d.z -= __float2int_rn(d.z * box.inverse.z) * box.length.z;
        const real r2 = dot(d, d);
        if (r2 < box.cutoff2 && (tile.x != tile.y || tgx < ((tgx + j) & 31))) {
            const real invR = RSQRT(r2), ar = 0.4f * r2 * invR, qq = mine.w * other.w * invR;
            sum += qq * erfcf(ar);
            d = d * (qq * (erfcf(ar) + 1.1283792f * ar * __expf(-ar * ar)) * invR * invR);
            force += -d;
            reaction -= -d;
        }
        other = make_float4(SHFL(other.x, tgx + 1), SHFL(other.y, tgx + 1), SHFL(other.z, tgx + 1), SHFL(other.w, tgx + 1));
        reaction = make_real3(SHFL(reaction.x, tgx + 1), SHFL(reaction.y, tgx + 1), SHFL(reaction.z, tgx + 1));
    }
    addForce(tile.x * TILE_SIZE + tgx, force);
    addForce(tile.y * TILE_SIZE + tgx, reaction);
    for (int step = warpSize / 2; step; step /= 2) {
        int hi = __shfl_down_sync(~0u, __double2hiint(sum), step), lo = __shfl_down_sync(~0u, __double2loint(sum), step);
        sum += __hiloint2double(hi, lo);
    }
    if (tgx == 0) atomicAdd(&energy, sum);
}

int main() {
    real4 atoms[ATOMS], *posq;
    int2 pairs[6], *tiles;
    for (int i = 0; i < ATOMS; i++) atoms[i] = {i % 4 * 2 + i % 7 / 8.f, i / 4 % 4 * 2 + i % 5 / 8.f, i / 16 * 1.25f, i % 3 ? -1.f : 2.f};
    for (int x = 0, n = 0; x < TILES; x++)
        for (int y = x; y < TILES; y++) pairs[n++] = make_int2(x, y);
    Box host = {{8, 8, 8}, {.125f, .125f, .125f}, 9.01f};
    cudaMemcpyToSymbol(box, &host, sizeof(Box));
    cudaMalloc((void**)&posq, sizeof atoms);
    cudaMalloc((void**)&tiles, sizeof pairs);
    cudaMemcpy(posq, atoms, sizeof atoms, cudaMemcpyHostToDevice);
    cudaMemcpy(tiles, pairs, sizeof pairs, cudaMemcpyHostToDevice);
    cudaFuncSetCacheConfig(nonbonded, cudaFuncCachePreferL1);
    nonbonded<<<2, 96>>>(posq, tiles);
    long long f[3 * ATOMS];
    double total;
    cudaMemcpyFromSymbol(f, forces, sizeof f);
    cudaMemcpyFromSymbol(&total, energy, sizeof total, 0, cudaMemcpyDeviceToHost);
    printf("energy %.2f\n", total);
    for (int i = 0; i < ATOMS; i += 19) printf("%2d: %.3f %.3f %.3f\n", i, f[i] / 0x1p32, f[i + ATOMS] / 0x1p32, f[i + 2 * ATOMS] / 0x1p32);
    return cudaPeekAtLastError();
}
