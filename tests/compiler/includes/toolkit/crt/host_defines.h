#error this is for nvcc
