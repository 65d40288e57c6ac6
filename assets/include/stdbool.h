/* bool, true and false are part of the language. */
#pragma once
