/* The tables of what warpstep lacks: whole libraries, and names in the ones that it has. */
#include "compiler/preprocessor/libraries.h"

#include "base/common.h"

#include <string.h>

static const Library libraries[] = {
    {"Thrust", "thrust/*", "thrust"},
    {"CUB", "cub/*", "cub"},
    {"CUTLASS", "cutlass/* cute/*", "cutlass cute"},
    {"libcu++", "cuda/*", "cuda"},
    {"cuBLAS", "cublas*", "cublas* CUBLAS_* half __half* CUDA_R_*"},
    {"this part of cuRAND", "curand*", "curand* CURAND_*"},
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
    {"the standard's complex arithmetic", "complex complex.h", "complex"},
    {"graphics",
     "GL/* GLES* EGL/* vulkan/* GLFW/* GLUT/* OpenGL/* SDL* X11/* cuda_gl_interop* helper_gl*",
     "GL* PFNGL* glut* glew* glfw* glX* SDL_*"},
    {"the CUDA SDK's cutil library", "cutil*", "cut* CUT* CUDA_SAFE_CALL*"},
    {"this image library", "png.h jpeglib.h FreeImage.h", "png_* jpeg_* FreeImage*"},
    {"OpenCV", "opencv*", "cv Mat CV_*"},
    {"OpenCL", "CL/* OpenCL/*", "cl_* CL_*"},
    {"PyTorch", "torch/* c10/* ATen/*", "torch at c10 TORCH_* C10_* PYBIND11_*"},
    {"Boost", "boost/*", "boost"},
    {"Eigen", "Eigen/*", "Eigen"},
    {"MPI", "mpi.h", "MPI*"},
    {"multithreading on the host",
     "mutex atomic future condition_variable semaphore semaphore.h stdatomic.h",
     "mutex lock_guard atomic* future async condition_variable sem_*"},
    {"the host's SIMD", "immintrin.h xmmintrin.h emmintrin.h x86intrin.h arm_neon.h",
     "_mm* __m128* __m256* __m512* __rdtsc"},
    {"the operating system's API",
     "windows.h Windows.h tchar.h direct.h sched.h err.h conio.h io.h process.h sys/* fcntl.h "
     "dirent.h dlfcn.h libgen.h signal.h "
     "csignal setjmp.h csetjmp",
     "open close stat mkdir mmap getch rusage tms utsname PROT_* MAP_* signal setjmp jmp_buf DIR "
     "O_* LARGE_INTEGER"},
    {"this part of the standard library",
     "any execution filesystem forward_list regex span streambuf system_error "
     "string_view typeinfo valarray "
     "variant locale locale.h clocale wchar.h cwchar fenv.h cfenv",
     "any execution filesystem forward_list regex span valarray variant locale "
     "setlocale LC_*"},
};

static const Gap gaps[] = {
    {"graphics", "cudaGraphics* cudaGL*"},
    {"this part of cuRAND", "curand* CURAND_*"},
    {"the CUDA graph API",
     "cudaGraph* cudaStreamBeginCapture* cudaStreamEndCapture cudaStreamIsCapturing "
     "cudaStreamCapture* cudaStreamGetCapture* cudaKernelNode* cudaMemsetParams cudaHostNodeParams "
     "cudaDeviceGraph* cudaUserObject*"},
    {"a texture reference (CUDA 12 has texture objects instead)",
     "texture textureReference cudaBindTexture* cudaUnbindTexture"},
    {"a layered, mipmapped or cube texture",
     "tex1DL* tex2DL* tex3DL* tex1DGrad tex2DGrad tex3DGrad tex2Dgather texCubemap* "
     "cudaArrayLayered cudaArrayCubemap cudaMipmapped* cudaMallocMipmapped* cudaFreeMipmapped*"},
    {"surface memory", "surface surf1D* surf2D* surf3D* surfCubemap* cudaSurface* cudaBindSurface* "
                       "cudaCreateSurfaceObject cudaDestroySurfaceObject cudaBoundaryMode*"},
    {"sharing memory between processes", "cudaIpc*"},
    {"a memory pool", "cudaMemPool* cudaDeviceGetDefaultMemPool cudaDeviceGetMemPool "
                      "cudaDeviceSetMemPool cudaMallocFromPoolAsync"},
    {"the persisting L2 cache", "cudaAccessPolicy* cudaAccessProperty* cudaStreamAttr* "
                                "cudaStreamSetAttribute cudaCtxResetPersistingL2Cache"},
    {"synchronising a whole grid", "cudaLaunchCooperative*"},
    {"a launch with attributes", "cudaLaunchKernelEx* cudaLaunchConfig* cudaLaunchAttribute*"},
    {"the driver API",
     "cuInit cuDevice* cuCtx* cuMem* cuModule* cuLaunch* cuStream* cuEvent* cuGetError* CUdevice* "
     "CUcontext CUresult CUmodule CUfunction CUstream CUevent CUmem* CU_* CUDA_SUCCESS"},
    {"long double", "fabsl sqrtl powl expl logl sinl cosl tanl floorl ceill roundl fmodl fmaxl "
                    "fminl strtold stold LDBL_*"},
    {"Microsoft's C library", "sprintf_s printf_s scanf_s sscanf_s fscanf_s fopen_s strcpy_s "
                              "__int32 __int64 _tmain _aligned_malloc _countof"},
    {"the operating system's API",
     "read write close lseek access unlink pipe dup2 chdir getcwd isatty fileno fdopen gethostname "
     "sysconf getpagesize _SC_* F_OK R_OK W_OK STDIN_FILENO STDOUT_FILENO STDERR_FILENO"},
    /* CUDA's, C's and C++'s. */
    {NULL, "__pipeline_* sdkLoadPPM* sdkCompare* sdkDumpBin cudaHostGetFlags cudaMemcpy3DPeer* "
           "cudaMemAllocation* cudaMemAccess* cudaMemRange* "
           "cudaDevP2P* cudaDeviceGetP2P* cudaDevAttrMaxTexture* cudaDevAttrMaxSurface* "
           "cudaOccupancyMaxPotentialBlockSizeV* cudaInitDevice __cvta_* __isGlobal __isShared "
           "__isLocal __isConstant __vi* __fma_r* __tanhf __isnan* __isinf* __finite* __signbit* "
           "__sync_* __atomic_* double4_* long4_* ulong4_* longlong4_* ulonglong4_* make_double4_* "
           "make_long4_* make_ulong4_* make_longlong4_* make_ulonglong4_*"},
    {NULL, "erfcx erfcxf j0 j0f j1 j1f jn jnf y0 y0f y1 y1f yn ynf cyl_bessel_* norm normf rnorm "
           "rnormf saturate scalbln scalblnf"},
    {NULL, "alloca valloc mktime rename ldiv lldiv erand48 nrand48 putenv unsetenv strsep strcoll "
           "fgetpos fsetpos asprintf vscanf vsscanf tmpnam"},
    {NULL, "allocator any string_view bind ref cref complex variant weak_ptr "
           "mutex atomic valarray span filesystem execution locale seed_seq put_time "
           "tuple_element invoke aligned_storage prev_permutation "
           "search includes "
           "is_heap inserter front_inserter streambuf istream_iterator "
           "istreambuf_iterator underlying_type underlying_type_t poisson_distribution "
           "binomial_distribution gamma_distribution "
           "lognormal_distribution discrete_distribution"},
};

/* Of the classes that our headers have only in part. */
static const char lacking_members[] =
    "maxTexture* maxSurface* uuid luid* allocator_type get_allocator max_size emplace emplace_hint "
    "contains min_exponent* max_exponent* is_specialized is_iec559 "
    "signaling_NaN round_error radix min max "
    "extract merge rbegin rend bucket_count load_factor rehash rdbuf imbue exceptions copyfmt "
    "readsome unget sync param reset swap splice starts_with ends_with assign shfl_xor";

bool words_include(const char *words, const char *text)
{
    for (const char *start = words; *start;) {
        size_t length = strcspn(start, " ");
        bool is_open = length > 0 && start[length - 1] == '*';
        if (strncmp(text, start, length - is_open) == 0 && (is_open || !text[length]))
            return true;
        start += length + (start[length] == ' ');
    }
    return false;
}

const Library *library_of_header(const char *header)
{
    for (int i = 0; i < COUNT_OF(libraries); i++)
        if (words_include(libraries[i].headers, header))
            return &libraries[i];
    return NULL;
}

const Gap *gap_with_name(const char *name)
{
    for (int i = 0; i < COUNT_OF(gaps); i++)
        if (words_include(gaps[i].names, name))
            return &gaps[i];
    return NULL;
}

bool gap_has_member(const char *name)
{
    return words_include(lacking_members, name);
}
