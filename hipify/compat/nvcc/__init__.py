"""nvcc's command line, carried out by the HIP compiler."""
