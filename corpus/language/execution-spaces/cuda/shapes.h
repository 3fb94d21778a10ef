#pragma once

struct Square {
  int side;
  __host__ __device__ int area() const;
  int perimeter() const;
  int on_host() const;
};

int twice(int x);
float twice(float x);
