#pragma once
#include "hipify_support/min_max.h"
#define GPU __device__
#define SHARED __shared__
#define LESSER min
typedef uint3 Index;
typedef dim3 Extent;

struct Cell {
  int count = 0;
  Index where;
};

struct Cursor {
  int step;
  Index where;
  GPU Cursor(const int steps[2]);
  GPU ~Cursor();
};

template <int N> struct Row {
  template <int I> GPU static int at() { return I + N; }
};
