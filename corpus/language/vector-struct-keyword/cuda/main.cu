struct float4;
struct Pixel;

__global__ void copy(struct float4* to, const struct float4* from, struct Pixel*) { *to = *from; }
