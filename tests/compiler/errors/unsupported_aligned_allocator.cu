void *operator new(size_t size, std::align_val_t); // error: takes an alignment is not supported
int main() {}
