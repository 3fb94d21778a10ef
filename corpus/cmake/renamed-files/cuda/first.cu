void fast(int* x);
int made();

int main() {
  fast(nullptr);
  return made();
}
