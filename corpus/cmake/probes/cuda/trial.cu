__global__ void mark(int* out) { *out = 1; }

int main() { mark<<<1, 1>>>(nullptr); }
