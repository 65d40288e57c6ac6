#include "base/utf8.h"
#include "view/figure.h"
#include "view/view.h"
#include "view/widgets/legend.h"
#include "view/widgets/shapes.h"
#include "view/wording.h"

#include "view/widgets/title.h"
