void step(int* x);
