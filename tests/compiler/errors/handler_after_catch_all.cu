int main()
{
    try {
    } catch (...) {
    } catch (int) { // error: no handler may follow
    }
}
