// A library that we lack does no harm until the program reaches something from it.
#include <cublas_v2.h>
#include <curand.h>
#include <sys/stat.h>
#include <thread>
#include <thrust/device_vector.h>

static cublasHandle_t handle;

bool is_fine(cublasStatus_t);
void seed(curandGenerator_t generator) { curandSetPseudoRandomGeneratorSeed(generator, 1); }
void allocate() { thrust::device_vector<int> values(3); }

int main() { puts("done"); }
