/* The list of views. */
#include "view/pictures/pictures.h"

static const View *const views[] = {
#define X(name) &name##_view,
    VIEWS(X)
#undef X
};

const View *view_at(int index)
{
    return index >= 0 && index < COUNT_OF(views) ? views[index] : NULL;
}

const View *view_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(views); i++)
        if (string_equal(views[i]->name, name))
            return views[i];
    return NULL;
}
