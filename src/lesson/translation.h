#pragma once
#include "base/po.h"
#include "platform/translation.h"
#define translation_append_entry po_append_entry
