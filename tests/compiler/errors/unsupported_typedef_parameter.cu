typedef long double Real; // error: long double is not supported
void take(Real);
int main() { take(1); }
