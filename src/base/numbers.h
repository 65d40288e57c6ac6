/* How figures are written for people. */
#pragma once
