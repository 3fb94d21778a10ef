#include "solver.cuh"
using namespace solver;

float scale() { return internal::scale; }
