static_assert(sizeof(int) == 8, "wide"); // error: static assertion failed: wide
