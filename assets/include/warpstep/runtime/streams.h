/* Streams, events and callbacks. */
#pragma once

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void *data);
typedef void (*cudaHostFn_t)(void *data);

#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaEventInterprocess 4
#define cudaEventWaitDefault 0

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority)
    __trap__("cudaStreamCreate");
cudaError_t cudaStreamDestroy(cudaStream_t stream) __trap__;
cudaError_t cudaStreamSynchronize(cudaStream_t stream) __trap__;
cudaError_t cudaStreamQuery(cudaStream_t stream) __trap__;
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) __trap__;
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) __trap__;
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                unsigned flags = 0) __trap__;
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) __trap__;
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) __trap__;

__api__ cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    return cudaStreamCreateWithPriority(stream, flags, 0);
}

__api__ cudaStreamCreate(cudaStream_t *stream)
{
    return cudaStreamCreateWithPriority(stream, 0, 0);
}

/* Priorities are kept, but do not change the order of work. */
__api__ cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = 0;
    if (greatest)
        *greatest = -5;
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags = 0) __trap__;
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
    __trap__("cudaEventCreate");
cudaError_t cudaEventDestroy(cudaEvent_t event) __trap__;
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0) __trap__;
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream = 0, unsigned flags = 0)
    __trap__("cudaEventRecord");
cudaError_t cudaEventQuery(cudaEvent_t event) __trap__;
cudaError_t cudaEventSynchronize(cudaEvent_t event) __trap__;
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) __trap__;
