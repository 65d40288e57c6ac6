#include <fstream>
#include <iostream>
#include <stdio.h>
#include <stdlib.h>

int main()
{
    const char *path = getenv("SCRATCH_FILE");
    FILE *file = fopen(path, "w+");
    for (int i = 0; i < 5000; i++)
        fprintf(file, "%d line\n", i);
    printf("%ld\n", ftell(file));
    rewind(file);
    long sum = 0;
    for (int value; fscanf(file, "%d line", &value) == 1;)
        sum += value;
    printf("%ld %d\n", sum, feof(file) != 0);
    fseek(file, -10, SEEK_END);
    fputc('X', file);
    fseek(file, -1, SEEK_CUR);
    char line[32];
    printf("%s", fgets(line, sizeof line, file));
    printf("%d\n", (int)fread(line, 1, 4, file));
    fclose(file);

    std::ofstream(path).write("3 4.5\n", 6);
    {
        std::ofstream out(path, std::ios::app);
        out << "second line" << std::endl;
    }
    std::ifstream in(path);
    int a;
    double b;
    std::string text;
    in >> a >> b >> std::ws;
    while (std::getline(in, text))
        std::cout << a << ' ' << b << ' ' << text << '\n';
    in.clear();
    in.seekg(0, std::ios::end);
    std::cout << in.tellg() << ' ' << remove(path);
    std::cout << ' ' << !std::ifstream(path) << '\n';
}
