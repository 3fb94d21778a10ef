__global__ void idle() {}
void start() { idle<<<1, 1>>>(); }
