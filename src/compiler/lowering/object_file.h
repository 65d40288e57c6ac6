/* An object file: one translation unit as the linker sees it, with no tree in sight.
 *
 * It is a table of symbols, each a function or a static variable that the unit defines or mentions.
 * Code and data refer to each other by index into this table, and the linker replaces those.
 *
 * Unlike a file on disk, it is filled on demand. A symbol's definition is lowered only when the
 * linker asks for it, so most of what a header such as <vector> declares costs nothing here. */
#pragma once

#include "compiler/ast/failure.h"
#include "compiler/ir/ir.h"

typedef enum { SYMBOL_FUNCTION, SYMBOL_KERNEL, SYMBOL_DATA } ObjectSymbolKind;

typedef struct ObjectSymbol {
    ObjectSymbolKind kind;
    const char *name; /* In full. NULL for what the compiler made, such as a string literal. */
    /* What must agree, besides the name, for an import to match an export. NULL for the others. */
    const char *signature;
    Span span;
    const Failure *failure; /* Why its definition could not be read. */
    bool is_defined;        /* This unit has a definition. */
    bool is_import;         /* Another unit's export takes its place. */
} ObjectSymbol;

typedef enum { REQUEST_CALL, REQUEST_ADDRESS, REQUEST_WARNING, REQUEST_ERROR } LinkRequestKind;

/* One thing that a definition asks of the linker: a symbol that it refers to, or a message to pass
 * on. They share a list, so that the first mistake in the source is the one that is reported,
 * whichever of the two stages finds it. Only warnings follow an error. */
typedef struct LinkRequest {
    LinkRequestKind kind;
    Span span;
    int symbol;
    /* In initial bytes, a request for an address is a relocation: the linker adds the address to
     * the 64 bits at this offset. */
    uint64_t offset;
    const Message *message;
} LinkRequest;

typedef ARRAY(LinkRequest) LinkRequests;

typedef struct ObjectFile {
    ARRAY(ObjectSymbol) symbols; /* Lowering a definition may add to these. */
    ARRAY(int) exports;
    LinkRequests roots; /* What the program has even if no code mentions it. */
    int entry;          /* The function that calls main, or NONE. */
    struct Lowering *lowering;
} ObjectFile;

/* A call's `callee`, a SYMBOL operand's `index` and a site's `symbol` are the object file's
 * symbols. So a SYMBOL operand may be the address of a function. */
typedef struct CodeDefinition {
    IrFunction function;
    int first_site, end_site; /* Those that it added to the program's. */
    LinkRequests requests;
} CodeDefinition;

typedef struct DataDefinition {
    Symbol symbol;  /* All but the address. */
    uint8_t *bytes; /* The symbol's `initial`, for the linker to relocate. */
    LinkRequests requests;
} DataDefinition;

/* What the program says of a function besides its code. */
Function lower_prototype(ObjectFile *file, int symbol);
CodeDefinition lower_code(ObjectFile *file, int symbol);
/* `use` is where it is first needed, which is blamed for what a vtable holds. */
DataDefinition lower_data(ObjectFile *file, int symbol, Span use);
