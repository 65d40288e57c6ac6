struct Timer {
    Timer(int);
};
void measure(int n)
{
    Timer t(int(n)); // warning: this declares 't' as a function
}
