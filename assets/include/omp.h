/* `#pragma omp` is ignored, as by any compiler without OpenMP: the host has one thread. */
#pragma once

inline int omp_get_thread_num() { return 0; }
inline int omp_get_num_threads() { return 1; }
inline int omp_get_max_threads() { return 1; }
inline int omp_get_num_procs() { return 1; }
inline double omp_get_wtime() { return __nanoseconds() / 1e9; }
void omp_set_num_threads(int count) __unsupported__("multithreading on the host is not supported");
