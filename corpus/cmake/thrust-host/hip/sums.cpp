#include <thrust/host_vector.h>

int first() { return thrust::host_vector<int>(1)[0]; }
