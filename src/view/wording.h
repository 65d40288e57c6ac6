#pragma once
#include "base/numbers.h"
#include "view/narrate/sentence.h"
#define Words ShortString
#define words(...) short_format(__VA_ARGS__)
#define count_words format_count
#define time_words format_time
