/* The linker: from object files to one program's functions and symbols.
 *
 *     resolve.c    which definition a symbol means: matching imports with exports
 *     link.c       which definitions the program needs: reachability
 *     sections.c   where static data lies
 *     shared.c     where shared variables lie, kernel by kernel
 *     relocate.c   putting the answers into code and data */
#pragma once

#include "compiler/lowering/object_file.h"

typedef ARRAY(ObjectFile *) ObjectFiles;

/* Fills in the module's functions, and the program's functions, symbols and entry. They are
 * numbered in the order in which they are reached. False after an error. */
bool link_program(IrModule *module, const ObjectFiles *files, Diagnostics *diagnostics);
