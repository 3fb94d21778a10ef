// How many lanes a warp has, for device code and for the host code that sizes its launches.
#ifndef HIPIFY_WARP_SIZE_H
#define HIPIFY_WARP_SIZE_H

// HIPIFY_NATIVE_WARP makes a whole wavefront one warp. Only device code can know its width.
#if defined(HIPIFY_NATIVE_WARP) && (defined(__GFX8__) || defined(__GFX9__))
#define HIPIFY_WARP_LANES 64
#else
#define HIPIFY_WARP_LANES 32
#endif

// What a project's own branch for HIP counts now, and what it was written with.
#ifdef HIPIFY_NATIVE_WARP
#define HIPIFY_INSTEAD_OF(for_32_lanes, as_written) as_written
#else
#define HIPIFY_INSTEAD_OF(for_32_lanes, as_written) for_32_lanes
#endif

// Like warpSize it exists only for the GPU compiler, so that a CPU build can declare its own.
#ifdef __HIPCC__
constexpr int hipify_warp_size = HIPIFY_WARP_LANES;
#endif

#endif
