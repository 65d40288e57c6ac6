/* Marks for NVIDIA's profilers. As when none is attached, they do nothing. */
#pragma once

inline int nvtxRangePushA(const char *name) { return 0; }
inline int nvtxRangePush(const char *name) { return 0; }
inline int nvtxRangePop() { return 0; }
inline void nvtxMarkA(const char *name) {}
inline void nvtxMark(const char *name) {}
