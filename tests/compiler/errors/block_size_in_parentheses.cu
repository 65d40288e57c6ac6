dim3 block = (16, 16); // warning: write dim3(x, y)
