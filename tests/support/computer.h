/* A machine, a compiled program and a script, for tests that drive a system directly. */
#pragma once

#include "system/history/history.h"

typedef struct Computer {
    Arena arena;
    Machine machine;
    Program *program;
    Script script;
    SystemOptions options; /* Timed. They run the script if `code` has no main. */
} Computer;

Computer *computer_new(const char *machine, const char *code);
void computer_free(Computer *computer);

/* Of floats. */
Place add_buffer(Computer *computer, MemoryKind kind, int device, uint64_t bytes);
void add_command(Computer *computer, Command command);
/* On stream 0 it blocks; on another it is asynchronous. */
void add_copy(Computer *computer, Place to, Place from, uint64_t bytes, int stream);
/* The kernel's one parameter is a pointer. */
void add_launch(Computer *computer, const char *kernel, uint32_t grid, uint32_t block, Place data,
                int stream);

/* Runs it to its end. */
System *computer_run(Computer *computer);

/* In English, for as long as the computer lives; "" where there is no fault. */
const char *fault_words(Computer *computer, const Fault *fault);
