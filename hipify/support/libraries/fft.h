// Calls whose hipFFT forms take other types than cuFFT's. They serve C as well as C++.
#ifndef HIPIFY_FFT_H
#define HIPIFY_FFT_H
#include "platform.h"
#if (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)) && __has_include(<hipfft/hipfft.h>)

#include <hip/library_types.h>
#include <hipfft/hipfft.h>

// The two enumerations have the same values.
static inline hipfftResult hipifyFftGetProperty(hipLibraryPropertyType property, int* value) {
  return hipfftGetProperty((hipfftLibraryPropertyType)property, value);
}

#endif
#endif
