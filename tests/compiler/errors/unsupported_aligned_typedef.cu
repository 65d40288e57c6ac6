typedef float Wide __attribute__((aligned(16))); // error: aligning a typedef is not supported
int main() { return alignof(Wide); }
