struct List { int count, items[]; };
List list = {2, {1, 2}}; // error: a member array without a size is not supported
int main() { return list.items[1]; }
