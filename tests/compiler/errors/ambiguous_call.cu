void f(int);
void f(float);

int main()
{
    f(1.0); // error: this call is ambiguous
}
