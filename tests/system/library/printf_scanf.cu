#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void say(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vfprintf(stdout, format, values);
    va_end(values);
}

int main()
{
    int count = 0;
    printf("[%*d] [%-*d] [%.*f] [%hhd] [%hu] [%zu] [%#o] [%+.0d]%n\n", -4, 1, 3, 2, 2, 1.005, 200, -1, sizeof(long), 8, 0, &count);
    printf("%d [%5c] [%-6.2s] [%p] [%a] [%#g] [%010.3e] [%" PRIx64 "]\n", count, 'x', "abc", (void *)0, 0.75, 1.0, -1234.5, UINT64_MAX);
    say("%f %5F %f %s\n", INFINITY, -INFINITY, NAN, "end");
    char small[4], word[16], rest[16], letter;
    printf("%d ", snprintf(small, sizeof small, "%d", 123456));
    puts(small);

    int a, b;
    short c;
    float x;
    double y;
    count = sscanf(" -12 0x1f,017 1.5e2x -inf ab]c-d!", "%d %i,%hi %f%c %lf %[]a-c]%*c%1s", &a, &b, &c, &x, &letter, &y, word, rest);
    printf("%d: %d %d %d %g %c %g %s %s\n", count, a, b, c, x, letter, y, word, rest);
    printf("%d %d %d\n", sscanf("", "%d", &a), sscanf("x", "%d", &a), sscanf("5", "%d %d", &a, &b));
    sscanf("123456%", "%2d%3x%*d%%%n", &a, &b, &count);
    printf("%d %d %d\n", a, b, count);

    char *end;
    long big = strtol("99999999999999999999 tail", &end, 10);
    printf("%ld '%s' %d %d %g %lu %g\n", big, end, errno == ERANGE, atoi(" 42abc"), atof("1e-3,"), strtoul("ff", 0, 16), strtof(".5", 0));
}
