/* The host has one thread. Textbooks' common headers include this file for helpers that most
 * programs never call, so only a call is refused. */
#pragma once

typedef unsigned long pthread_t;
struct pthread_attr_t {
    long unused;
};
struct pthread_mutex_t {
    long unused;
};
struct pthread_cond_t {
    long unused;
};

#define __HOST_THREADS __unsupported__("multithreading on the host is not supported")
int pthread_create(...) __HOST_THREADS;
int pthread_join(...) __HOST_THREADS;
int pthread_cancel(...) __HOST_THREADS;
int pthread_detach(...) __HOST_THREADS;
int pthread_exit(...) __HOST_THREADS;
int pthread_self(...) __HOST_THREADS;
int pthread_mutex_init(...) __HOST_THREADS;
int pthread_mutex_lock(...) __HOST_THREADS;
int pthread_mutex_unlock(...) __HOST_THREADS;
int pthread_mutex_destroy(...) __HOST_THREADS;
int pthread_cond_init(...) __HOST_THREADS;
int pthread_cond_wait(...) __HOST_THREADS;
int pthread_cond_signal(...) __HOST_THREADS;
int pthread_cond_broadcast(...) __HOST_THREADS;
int pthread_cond_destroy(...) __HOST_THREADS;
