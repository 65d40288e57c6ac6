/* The bundled headers do not change, so they are left out. */
#include "player/modes/sources.h"

void watch_program(Watch *watch, const Program *program)
{
    array_each (source, &program->sources)
        if (!(*source)->is_system)
            watch_add(watch, (*source)->path);
}
