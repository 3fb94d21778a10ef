#include "hip/hip_runtime.h"
#include "solver.cuh"
using namespace solver;

float scale() { return solver::internal::scale; }
