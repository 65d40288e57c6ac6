/* The table of libraries that warpstep lacks. */
#include "compiler/preprocessor/libraries.h"

#include "base/common.h"

#include <string.h>

static const Library libraries[] = {
    {"Thrust", "thrust/*", "thrust"},
    {"CUB", "cub/*", "cub"},
    {"CUTLASS", "cutlass/* cute/*", "cutlass cute"},
    {"libcu++", "cuda/*", "cuda"},
    {"cuBLAS", "cublas*", "cublas* CUBLAS_* half __half* CUDA_R_*"},
    {"cuRAND", "curand*", "curand* CURAND_*"},
    {"cuFFT", "cufft*", "cufft* CUFFT_*"},
    {"cuDNN", "cudnn*", "cudnn* CUDNN_*"},
    {"cuSPARSE", "cusparse*", "cusparse* CUSPARSE_*"},
    {"cuSOLVER", "cusolver*", "cusolver* CUSOLVER_*"},
    {"NCCL", "nccl*", "nccl*"},
    {"NPP", "npp*", "npp* Npp*"},
    {"NVML", "nvml*", "nvml* NVML_*"},
    {"NVRTC", "nvrtc*", "nvrtc* NVRTC_*"},
    {"an asynchronous copy in a kernel", "cooperative_groups/memcpy_async.h", "memcpy_async wait*"},
    {"half precision", "cuda_fp16* cuda_bf16* cuda_fp8*",
     "half half2 __half* __float2half* __float2bfloat* __nv_* nv_bfloat*"},
    {"the tensor core API", "mma.h", "nvcuda wmma half"},
    {"the pipeline API", "cuda_pipeline*", "__pipeline_*"},
    {"complex arithmetic", "cuComplex* complex complex.h",
     "complex cuC* cuFloatComplex cuDoubleComplex make_cu*"},
    {"graphics", "GL/* GLFW/* GLUT/* OpenGL/* SDL* X11/* cuda_gl_interop* helper_gl*",
     "GL* PFNGL* glut* glew* glfw* glX* SDL_*"},
    {"OpenCV", "opencv*", "cv Mat CV_*"},
    {"OpenCL", "CL/* OpenCL/*", "cl_* CL_*"},
    {"PyTorch", "torch/* c10/* ATen/*", "torch at c10 TORCH_* C10_* PYBIND11_*"},
    {"Boost", "boost/*", "boost"},
    {"Eigen", "Eigen/*", "Eigen"},
    {"MPI", "mpi.h", "MPI*"},
    {"multithreading on the host",
     "thread mutex atomic future condition_variable semaphore semaphore.h stdatomic.h",
     "thread this_thread mutex atomic* future async condition_variable sem_*"},
    {"the host's SIMD", "immintrin.h xmmintrin.h emmintrin.h x86intrin.h arm_neon.h",
     "_mm* __m128* __m256* __m512* __rdtsc"},
    {"the operating system's API",
     "windows.h Windows.h conio.h io.h process.h sys/* fcntl.h dirent.h dlfcn.h libgen.h signal.h "
     "csignal setjmp.h csetjmp",
     "open close stat mkdir mmap getch rusage signal setjmp jmp_buf DIR O_* LARGE_INTEGER"},
    {"this part of the standard library",
     "any execution filesystem forward_list list optional regex span string_view typeinfo valarray "
     "variant locale locale.h clocale wchar.h cwchar fenv.h cfenv",
     "any execution filesystem forward_list list optional regex span valarray variant locale"},
};

static bool is_listed(const char *words, const char *text)
{
    for (const char *start = words; *start;) {
        size_t length = strcspn(start, " ");
        bool is_open = start[length - 1] == '*';
        if (strncmp(text, start, length - is_open) == 0 && (is_open || !text[length]))
            return true;
        start += length + (start[length] == ' ');
    }
    return false;
}

const Library *library_of_header(const char *header)
{
    for (int i = 0; i < COUNT_OF(libraries); i++)
        if (is_listed(libraries[i].headers, header))
            return &libraries[i];
    return NULL;
}

bool library_declares(const Library *library, const char *name)
{
    return is_listed(library->names, name);
}
