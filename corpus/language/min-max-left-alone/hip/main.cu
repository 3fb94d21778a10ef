#include "hip/hip_runtime.h"
#include <algorithm>
#include <limits>
#define max(a, b) ((a) > (b) ? (a) : (b))

struct Range {
  float low;
  float min() const { return low; }
};

float floor_of(Range range) { return max(std::min(range.min(), 1.0f), std::numeric_limits<float>::min()); }
