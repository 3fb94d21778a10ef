__global__ void shift(cudaSurfaceObject_t surface) {
  float plain;
  surf2Dread(&plain, surface, 0, 0);
  float returned = surf2Dread<float>(surface, 4, 0);
  surf2Dwrite(plain, surface, 8, 0, cudaBoundaryModeTrap);
  surf2Dwrite(returned, surface, 12, 0, cudaBoundaryModeClamp);
  surf2DLayeredwrite(plain, surface, 0, 0, 1);
}
