void apply(int* x);

int main() { apply(nullptr); }
