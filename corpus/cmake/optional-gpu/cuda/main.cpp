void run(int* x);

int main() { run(nullptr); }
