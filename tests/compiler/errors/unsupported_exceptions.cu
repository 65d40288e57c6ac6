int main()
{
    try { // error: exceptions are not supported
    } catch (...) {
    }
}
