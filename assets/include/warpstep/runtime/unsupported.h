/* Parts of the runtime that are not here, declared so that a use is refused by name. */
#pragma once

#define __LACKING(what, name) cudaError_t name(...) __unsupported__(what)
#define __GRAPHS(name) __LACKING("the CUDA graph API", name)
#define __REFERENCES(name) \
    __LACKING("a texture reference (CUDA 12 has texture objects instead)", name)
#define __SURFACES(name) __LACKING("surface memory", name)
#define __OPENGL(name) __LACKING("drawing with OpenGL", name)
#define __PROCESSES(name) __LACKING("sharing memory between processes", name)

typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
typedef unsigned long long cudaSurfaceObject_t;
enum cudaStreamCaptureMode {
    cudaStreamCaptureModeGlobal,
    cudaStreamCaptureModeThreadLocal,
    cudaStreamCaptureModeRelaxed,
};

__GRAPHS(cudaGraphCreate);
__GRAPHS(cudaGraphInstantiate);
__GRAPHS(cudaGraphLaunch);
__GRAPHS(cudaGraphDestroy);
__GRAPHS(cudaGraphExecDestroy);
__GRAPHS(cudaGraphGetNodes);
__GRAPHS(cudaGraphAddKernelNode);
__GRAPHS(cudaStreamBeginCapture);
__GRAPHS(cudaStreamEndCapture);
__REFERENCES(cudaBindTexture);
__REFERENCES(cudaBindTexture2D);
__REFERENCES(cudaBindTextureToArray);
__REFERENCES(cudaUnbindTexture);
__SURFACES(cudaCreateSurfaceObject);
__SURFACES(cudaDestroySurfaceObject);
__SURFACES(surf2Dread);
__SURFACES(surf2Dwrite);
__OPENGL(cudaGLSetGLDevice);
__OPENGL(cudaGraphicsGLRegisterBuffer);
__OPENGL(cudaGraphicsMapResources);
__PROCESSES(cudaIpcGetMemHandle);
__PROCESSES(cudaIpcOpenMemHandle);
__PROCESSES(cudaIpcGetEventHandle);
__LACKING("a cooperative launch", cudaLaunchCooperativeKernel);
__LACKING("a launch with attributes", cudaLaunchKernelEx);
__LACKING("the persisting L2 cache", cudaStreamSetAttribute);
__LACKING("the persisting L2 cache", cudaCtxResetPersistingL2Cache);
__LACKING("a memory pool", cudaMemPoolCreate);
__LACKING("a memory pool", cudaDeviceGetDefaultMemPool);
__LACKING("a mipmapped array", cudaMallocMipmappedArray);
__LACKING("a layered texture", tex1DLayered);
__LACKING("a layered texture", tex2DLayered);
__LACKING("the driver API", cuInit);
__LACKING("the driver API", cuDeviceGet);
