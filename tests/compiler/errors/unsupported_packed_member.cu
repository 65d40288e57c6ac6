struct S { char c; int i __attribute__((packed)); }; // error: packing a single member
int main() { return sizeof(S); }
