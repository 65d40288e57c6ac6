#include <cufft.h>
void scale(cufftComplex *, int); // error: cuFFT is not supported
