#ifndef SCENE_H
#define SCENE_H
#include "hipify_support/device_math.h"
#include "hipify_support/versions.h"
#include <float.h>
#include <math.h>
#include <hip/hip_math_constants.h>

#if defined(__HIPCC__) || defined(__CUDABE__)
#define CPU_GPU __host__ __device__
#define GPU __device__
#else
#define CPU_GPU
#define GPU
#endif

struct __align__(16) vec3 {
    union {
        struct { float x, y, z; };
        float e[3];
    };
    CPU_GPU vec3() {}
    CPU_GPU vec3(float a, float b, float c) : x(a), y(b), z(c) {}
    CPU_GPU vec3(const float3& v) : x(v.x), y(v.y), z(v.z) {}
    CPU_GPU vec3 operator+(vec3 o) const { return {x + o.x, y + o.y, z + o.z}; }
    CPU_GPU vec3 operator*(float t) const { return {x * t, y * t, z * t}; }
    CPU_GPU float dot(vec3 o) const { return x * o.x + y * o.y + z * o.z; }
    CPU_GPU vec3 unit() const {
#ifdef HIPIFY_CUDA_ARCH
        return *this * rnorm3df(x, y, z);
#else
        return *this * (1 / sqrtf(dot(*this)));
#endif
    }
};
struct ray { vec3 from, along; };

class shape {
  public:
    GPU virtual ~shape() {}
    GPU virtual float hit(const ray& r, vec3& normal) const = 0;
};

class sphere : public shape {
    vec3 centre;
    float radius;

  public:
    GPU sphere(vec3 c, float r) : centre(c), radius(r) {}
    GPU float hit(const ray& r, vec3& normal) const override {
        vec3 oc = r.from + centre * -1;
        float b = oc.dot(r.along), t = -b - sqrt(b * b - oc.dot(oc) + pow(radius, 2));
        if (isnan(t) || t < 1e-3) return HIP_INF_F;
        normal = (oc + r.along * t) * __frcp_rn(radius);
        return t;
    }
};

class ground : public shape {
  public:
    GPU float hit(const ray& r, vec3& normal) const override {
        normal = make_float3(0, 1, 0);
        return signbit(r.along.y) ? __fdividef(-1 - r.from.y, r.along.y) : __int_as_float(0x7f800000);
    }
};
#endif
