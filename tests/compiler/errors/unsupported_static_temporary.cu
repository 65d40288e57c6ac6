struct Loud { ~Loud() { puts("ended"); } };
const Loud &kept = Loud(); // error: a temporary with a destructor is not supported
int main() {}
