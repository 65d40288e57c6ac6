/* What lowering keeps while it works on a translation unit. */
#pragma once

#include "compiler/lowering/lowering.h"
#include "compiler/lowering/side_table.h"
#include "compiler/lowering/throw_analysis.h"

/* The part of the tree that a symbol stands for. One of the three is set. */
typedef struct SymbolOrigin {
    const Routine *routine;
    const Object *object;
    const Node *string;
    Side side;
} SymbolOrigin;

/* What has been described so far, so that each is described once: see debug_info.c. */
typedef struct DebugInfo {
    const DataType *basics[TYPE_ENUM];
    ARRAY(const DataType *) classes;
    SideTable class_of_record;    /* Into `classes`. */
    SideTable variable_of_object; /* Into the program's variables. */
    int type_depth;
} DebugInfo;

typedef struct Lowering {
    Arena *arena; /* For what dies with the compilation. */
    Program *program;
    const TranslationUnit *unit;
    Sides sides;
    bool is_optimising;
    const ThrowAnalysis *throws; /* NULL where nothing is ever caught. */

    ObjectFile file;
    ARRAY(SymbolOrigin) origins; /* In step with the file's symbols. */
    SideTable symbols[2];        /* By Side: of routines and static objects. */
    Map strings[2];              /* By Side: the symbol of each literal, by its text. */
    DebugInfo debug;
    Instruction *spare_code; /* For the next function to be written in. */
    int spare_capacity;

    /* Of the definition being lowered. After an error lowering unwinds, and says no more. */
    LinkRequests requests;
    bool has_failed;
} Lowering;
