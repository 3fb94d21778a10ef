void fill(int* x);
void shift(int* x);

int main() {
  fill(nullptr);
  shift(nullptr);
}
