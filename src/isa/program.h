/* A compiled program: instructions, data, and enough about the source to explain them.
 * It never changes once compiled, and everything in it lives in its arena. */
#pragma once

#include "base/text.h"
#include "isa/instruction.h"

typedef enum { DATA_SCALAR, DATA_POINTER, DATA_ARRAY, DATA_STRUCT, DATA_OTHER } DataKind;

typedef struct DataMember {
    const char *name;
    int offset;
    const struct DataType *type;
} DataMember;

/* A type, as far as showing a value needs it. */
typedef struct DataType {
    DataKind kind;
    const char *name; /* As C writes it: "float *". */
    uint64_t size;
    ValueType value;                /* Of a scalar or a pointer. */
    const struct DataType *element; /* Of a pointer (NULL for void) or an array. */
    uint64_t count;                 /* Of an array; 0 where unknown. */
    ARRAY(DataMember) members;
} DataType;

/* A variable with a fixed address, or a string literal. */
typedef struct Symbol {
    const char *name;
    Span span;
    const DataType *type;
    Space space; /* HOST, GLOBAL, CONSTANT or SHARED */
    Address address;
    uint64_t size;
    int alignment;
    const uint8_t *initial; /* `size` bytes, or NULL for zeros. */
    bool is_managed;
    bool is_dynamic; /* extern __shared__: the launch gives its size. */
    bool is_read_only;
    bool is_virtual_table;
} Symbol;

/* A memory access as the source wrote it. For `float x = tile[i * 4];`: */
typedef struct Site {
    Span span;
    const char *text;         /* "tile[i * 4]" */
    const char *base;         /* "tile": the array or pointer; "" where it has no name */
    const char *destination;  /* "x", or NULL where the value is not simply assigned */
    const DataType *accessed; /* float */
    int symbol;               /* tile, or NONE where the access goes through a pointer */
    int variable;             /* The local array that it indexes by name, as in a[i]; or NONE. */
    bool names_member;        /* True for points[i].x and s->data[i], but not tile[threadIdx.x]. */
    bool is_missing_result;   /* Of the function `text`, which has run off its end. */
} Site;

/* Where a variable, or a part of it, is while the next instruction is in [first_pc, end_pc). */
typedef struct Placement {
    int first_pc, end_pc;
    int offset, size; /* The bytes of the variable that this covers. */
    Operand where;    /* FRAME and SYMBOL give its address; other kinds give its value. */
} Placement;

/* A parameter or local variable. Inlining gives one variable placements in many functions. */
typedef struct Variable {
    const char *name;
    Span span;
    int last_line; /* Of its scope. */
    const DataType *type;
    ARRAY(Placement) placements;
} Variable;

/* A variable or a temporary object in a call's frame. */
typedef struct FrameObject {
    int offset, size;
    int variable; /* NONE for a temporary. */
} FrameObject;

/* Unused bytes that instrumented code leaves before each shared variable but the first. They are a
 * multiple of all banks' width, so every element stays in its bank. */
enum { SHARED_RED_ZONE = 256 };

typedef struct Parameter {
    const char *name;
    const DataType *type;
    int offset; /* In a kernel's block of arguments. */
} Parameter;

typedef enum { FUNCTION_HOST, FUNCTION_DEVICE, FUNCTION_KERNEL } FunctionKind;

/* Every branch goes forward, except one that closes a loop, and a loop's body is contiguous. The
 * machine's rule for reconvergence relies on that: see docs/timing-model.md.
 * A __host__ __device__ function is compiled once for each side. */
typedef struct Function {
    const char *name;      /* Bare: "reduce". */
    const char *full_name; /* With namespaces and template arguments: "reduce<float, 256>". */
    FunctionKind kind;
    Span span;
    int last_line;
    int first_pc, end_pc;
    int register_count; /* Of one call. */
    int frame_bytes;    /* Of one call; a multiple of 16. */
    /* Instrumented code only: what lies in the frame, in order, and the unused bytes between. */
    ARRAY(FrameObject) frame_objects;
    int frame_red_bytes;

    /* Kernels only. */
    ARRAY(Parameter) parameters;
    int parameter_bytes;
    int thread_registers; /* What a thread is charged for, the functions it calls included. */
    int local_bytes;      /* Likewise. */
    int spilled_bytes;
    int shared_bytes;              /* Static; dynamic shared memory follows it. */
    int shared_gap_bytes;          /* Unused, and so not charged for: see link/shared.c. */
    ARRAY(int) shared_symbols;     /* Those that this kernel can reach. */
    int max_threads, least_blocks; /* From __launch_bounds__; 0 where not given. */
} Function;

typedef struct Program {
    Arena arena;
    ARRAY(const Source *) sources; /* The file that was compiled comes first. */
    ARRAY(Instruction) code;       /* A pc is an index into this. */
    ARRAY(Function) functions;
    ARRAY(Symbol) symbols;
    ARRAY(Site) sites;
    ARRAY(Variable) variables;
    ARRAY(const char *) services; /* The names that its traps call, such as "cudaMalloc". */
    /* The host function that takes (argc, argv), constructs the globals, calls main and passes its
     * result to exit. NONE where there is no main. */
    int entry;
    bool is_optimised;
    bool is_instrumented; /* For the sanitizer: see CompileOptions. */
} Program;

void program_free(Program *program);
/* By full or bare name; NONE if there is none. */
int program_find_kernel(const Program *program, const char *name);
int program_find_symbol(const Program *program, const char *name);
const Function *program_function_at(const Program *program, int pc);

/* One instruction, as a student reads it: "ld.shared.f32 r2, [r1 + tile]". */
void disassemble_instruction(const Program *program, int pc, Text *out);
void disassemble_function(const Program *program, const Function *function, Text *out);
/* A value in the fewest characters that tell it: "3", "0.25". */
void value_format(ValueType type, uint64_t bits, Text *out);
