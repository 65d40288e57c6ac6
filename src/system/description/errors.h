/* CUDA's error codes, with the names and the words that its runtime gives them. */
#pragma once

/* ours, code, CUDA's name, cudaGetErrorString */
#define CUDA_ERRORS(X)                                                                             \
    X(SUCCESS, 0, "cudaSuccess", "no error")                                                       \
    X(INVALID_VALUE, 1, "cudaErrorInvalidValue", "invalid argument")                               \
    X(OUT_OF_MEMORY, 2, "cudaErrorMemoryAllocation", "out of memory")                              \
    X(INITIALIZATION, 3, "cudaErrorInitializationError", "initialization error")                   \
    X(UNLOADING, 4, "cudaErrorCudartUnloading", "driver shutting down")                            \
    X(INVALID_CONFIGURATION, 9, "cudaErrorInvalidConfiguration", "invalid configuration argument") \
    X(INVALID_PITCH, 12, "cudaErrorInvalidPitchValue", "invalid pitch argument")                   \
    X(INVALID_SYMBOL, 13, "cudaErrorInvalidSymbol", "invalid device symbol")                       \
    X(INVALID_HOST_POINTER, 16, "cudaErrorInvalidHostPointer", "invalid host pointer")             \
    X(INVALID_DEVICE_POINTER, 17, "cudaErrorInvalidDevicePointer", "invalid device pointer")       \
    X(INVALID_TEXTURE, 18, "cudaErrorInvalidTexture", "invalid texture reference")                 \
    X(INVALID_CHANNEL, 20, "cudaErrorInvalidChannelDescriptor", "invalid channel descriptor")      \
    X(INVALID_DIRECTION, 21, "cudaErrorInvalidMemcpyDirection",                                    \
      "invalid copy direction for memcpy")                                                         \
    X(INVALID_FILTER, 26, "cudaErrorInvalidFilterSetting",                                         \
      "linear filtering not supported for non-float type")                                         \
    X(INVALID_NORM, 27, "cudaErrorInvalidNormSetting",                                             \
      "read as normalized float not supported for data type")                                      \
    X(INSUFFICIENT_DRIVER, 35, "cudaErrorInsufficientDriver",                                      \
      "CUDA driver version is insufficient for CUDA runtime version")                              \
    X(DEVICES_UNAVAILABLE, 46, "cudaErrorDevicesUnavailable",                                      \
      "CUDA-capable device(s) is/are busy or unavailable")                                         \
    X(INVALID_FUNCTION, 98, "cudaErrorInvalidDeviceFunction", "invalid device function")           \
    X(NO_DEVICE, 100, "cudaErrorNoDevice", "no CUDA-capable device is detected")                   \
    X(INVALID_DEVICE, 101, "cudaErrorInvalidDevice", "invalid device ordinal")                     \
    X(INVALID_IMAGE, 200, "cudaErrorInvalidKernelImage", "device kernel image is invalid")         \
    X(NO_IMAGE, 209, "cudaErrorNoKernelImageForDevice",                                            \
      "no kernel image is available for execution on the device")                                  \
    X(UNSUPPORTED_LIMIT, 215, "cudaErrorUnsupportedLimit",                                         \
      "limit is not supported on this architecture")                                               \
    X(PEER_UNSUPPORTED, 217, "cudaErrorPeerAccessUnsupported",                                     \
      "peer access is not supported between these two devices")                                    \
    X(INVALID_HANDLE, 400, "cudaErrorInvalidResourceHandle", "invalid resource handle")            \
    X(NOT_READY, 600, "cudaErrorNotReady", "device not ready")                                     \
    X(ILLEGAL_ADDRESS, 700, "cudaErrorIllegalAddress", "an illegal memory access was encountered") \
    X(OUT_OF_RESOURCES, 701, "cudaErrorLaunchOutOfResources",                                      \
      "too many resources requested for launch")                                                   \
    X(TIMEOUT, 702, "cudaErrorLaunchTimeout", "the launch timed out and was terminated")           \
    X(PEER_ALREADY_ENABLED, 704, "cudaErrorPeerAccessAlreadyEnabled",                              \
      "peer access is already enabled")                                                            \
    X(PEER_NOT_ENABLED, 705, "cudaErrorPeerAccessNotEnabled", "peer access has not been enabled")  \
    X(ASSERT, 710, "cudaErrorAssert", "device-side assert triggered")                              \
    X(ALREADY_REGISTERED, 712, "cudaErrorHostMemoryAlreadyRegistered",                             \
      "part or all of the requested memory range is already mapped")                               \
    X(NOT_REGISTERED, 713, "cudaErrorHostMemoryNotRegistered",                                     \
      "pointer does not correspond to a registered memory region")                                 \
    X(STACK, 714, "cudaErrorHardwareStackError", "hardware stack error")                           \
    X(ILLEGAL_INSTRUCTION, 715, "cudaErrorIllegalInstruction",                                     \
      "an illegal instruction was encountered")                                                    \
    X(MISALIGNED, 716, "cudaErrorMisalignedAddress", "misaligned address")                         \
    X(INVALID_SPACE, 717, "cudaErrorInvalidAddressSpace",                                          \
      "operation not supported on global/shared address space")                                    \
    X(INVALID_PC, 718, "cudaErrorInvalidPc", "invalid program counter")                            \
    X(LAUNCH_FAILURE, 719, "cudaErrorLaunchFailure", "unspecified launch failure")                 \
    X(TOO_MANY_BLOCKS, 720, "cudaErrorCooperativeLaunchTooLarge",                                  \
      "too many blocks in cooperative launch")                                                     \
    X(NOT_PERMITTED, 800, "cudaErrorNotPermitted", "operation not permitted")                      \
    X(NOT_SUPPORTED, 801, "cudaErrorNotSupported", "operation not supported")                      \
    X(UNKNOWN, 999, "cudaErrorUnknown", "unknown error")

typedef enum {
#define X(ours, code, name, words) CUDA_##ours = (code),
    CUDA_ERRORS(X)
#undef X
} CudaError;

/* Both give "unrecognized error code" for any other code, as CUDA does. */
const char *cuda_error_name(int code);
const char *cuda_error_words(int code);
