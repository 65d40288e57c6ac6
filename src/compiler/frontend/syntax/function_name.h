/* The texts of __func__ and __PRETTY_FUNCTION__, as g++ writes them. */
#pragma once

#include "compiler/frontend/parser.h"

const char *plain_function_name(Parser *parser, const Routine *routine);
/* "T Stack<T>::pop(int) const [with T = float]" */
const char *pretty_function_name(Parser *parser, const Routine *routine);
