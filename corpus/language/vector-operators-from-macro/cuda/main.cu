#define SUM(Vector) \
  __device__ void operator+=(Vector& a, const Vector& b) { a.x += b.x, a.y += b.y; }
SUM(int2)
SUM(double2)

__global__ void add(int2* a, double2* b) {
  a[0] += a[1];
  b[0] += b[1];
}
