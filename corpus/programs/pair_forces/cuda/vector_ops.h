#pragma once
#include <vector_functions.h>
#include <vector_types.h>

#ifdef __CUDACC__
#define DEVICE __device__ __forceinline__
#define HOSTDEVICE __host__ __device__ inline
#else
#define HOSTDEVICE inline
#endif

typedef float real;
typedef float3 real3;
typedef float4 real4;
#define make_real3 make_float3
#define RSQRT rsqrtf
#define SHFL(var, lane) __shfl_sync(0xffffffff, var, lane)
#define TILE_SIZE 32

HOSTDEVICE real3 operator-(real3 a, real3 b) { return make_real3(a.x - b.x, a.y - b.y, a.z - b.z); }
HOSTDEVICE real3 operator*(real3 a, real s) { return make_real3(a.x * s, a.y * s, a.z * s); }
HOSTDEVICE real3 operator-(const real3& a) { return make_real3(-a.x, -a.y, -a.z); }
HOSTDEVICE void operator+=(real3& a, real3 b) { a.x += b.x; a.y += b.y; a.z += b.z; }
HOSTDEVICE real3& operator-=(real3& a, const real3& b) { a = a - b; return a; }
HOSTDEVICE real dot(real3 a, real3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HOSTDEVICE real3 trim(real4 v) { return make_real3(v.x, v.y, v.z); }

struct Box {
    real3 length, inverse;
    real cutoff2;
};
