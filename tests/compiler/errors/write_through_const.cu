void clear(const float *in) { in[0] = 0; } // error: 'in[0]' is const
