#include <iostream>
#include "scene.h"

#define checkCudaErrors(val) check((val), #val)
template <typename T>
void check(T result, char const* const call) {
    if (result) {
        std::cout << "error " << static_cast<unsigned int>(result) << " in " << call << "\n";
        exit(99);
    }
}

__device__ shape* world[3];

__global__ void create_world() {
    world[0] = new sphere(vec3(-0.9f, 0, -3), 1.03f);
    world[1] = new sphere(vec3(1.3f, -0.3f, -2.5f), 0.61f);
    world[2] = new ground;
}
__global__ void free_world() {
    for (shape* s : world) delete s;
}

__device__ __noinline__ float shade(ray r, vec3 sun, int bounces) {
    float nearest = FLT_MAX;
    vec3 normal, n;
    for (shape* s : world) {
        float t = s->hit(r, n);
        if (isfinite(t) && t < nearest) nearest = t, normal = n;
    }
    if (nearest == FLT_MAX) return 0;
    float light = max(normal.dot(sun), 0.1);
    if (bounces == 0) return light;
    ray next{r.from + r.along * nearest, r.along + normal * (-2 * normal.dot(r.along))};
    return fmaf(0.25f, shade(next, sun, bounces - 1), 0.75f * light);
}

__global__ void render(char* frame, int2 size, vec3 sun) {
    const uint3 at = threadIdx;
    const dim3 extent = blockDim;
    int i = at.x + blockIdx.x * extent.x, j = at.y + blockIdx.y * extent.y;
    if (i >= size.x || j >= size.y) return;
    float s, c;
    sincosf((i + 0.5f - size.x / 2) / size.x * CUDART_PI_F / 2, &s, &c);
    ray r{vec3(0, 0, 0), vec3(s, (size.y / 2 - j - 0.5f) / size.y, -c).unit()};
    frame[j * size.x + i] = ".:+*#"[min(4u, (int)(sqrtf(shade(r, sun, 2)) * 5))];
}

int main() {
    const int2 size = {36, 12};
    char* frame;
    checkCudaErrors(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    checkCudaErrors(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    checkCudaErrors(cudaMallocManaged((void**)&frame, size.x * size.y));
    create_world<<<1, 1>>>();
    render<<<dim3(5, 2), dim3(8, 8)>>>(frame, size, vec3(1, 2, 1).unit());
    free_world<<<1, 1>>>();
    checkCudaErrors(cudaDeviceSynchronize());
    for (int j = 0; j < size.y; j++) std::cout << std::string(frame + j * size.x, size.x) << "\n";
}
