texture<float, 2> image; // error: not supported
