#pragma once

#include <getopt.h>
#include <time.h>

typedef int pid_t;

inline unsigned sleep(unsigned seconds)
{
    __sleep(seconds * 1000000000L);
    return 0;
}

inline int usleep(unsigned microseconds)
{
    __sleep(microseconds * 1000L);
    return 0;
}

inline pid_t getpid() { return 1000; }

pid_t fork() __unsupported__("starting a process is not supported");
int execv(const char *path, char *const *arguments)
    __unsupported__("starting a process is not supported");
int execvp(const char *name, char *const *arguments)
    __unsupported__("starting a process is not supported");
