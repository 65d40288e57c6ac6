int main()
{
    float *data = malloc(4); // error: this needs the cast (float *)
}
