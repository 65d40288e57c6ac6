int main()
{
    try {
    } catch (int code) {
        return cod; // error: 'cod' is not declared
    }
}
