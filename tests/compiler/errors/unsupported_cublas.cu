#include <cublas_v2.h>

int main()
{
    cublasHandle_t handle; // error: comes from <cublas_v2.h>, and cuBLAS is not supported
}
