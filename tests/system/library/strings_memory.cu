#include <ctype.h>
#include <getopt.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int by_tens(const void *a, const void *b) { return *(const int *)a / 10 - *(const int *)b / 10; }
static void goodbye() { puts("goodbye"); }

int main()
{
    atexit(goodbye);
    char text[32] = "one,,two three";
    for (char *word = strtok(text, ", "); word; word = strtok(NULL, ", "))
        printf("<%s>", word);
    strncpy(text, "abcdef", sizeof text);
    memmove(text + 2, text, 7);
    strncat(text, "XYZ", 2);
    printf("%s %s %s %d %d %c\n", text, strstr(text, "cd"), strrchr(text, 'a'), strcasecmp("AB", "ab"), memcmp("ab", "ac", 2) < 0, toupper('q'));

    int *items = (int *)calloc(3, sizeof(int));
    items = (int *)realloc(items, 8 * sizeof(int));
    for (int i = 3; i < 8; i++)
        items[i] = rand() % 40;
    qsort(items, 8, sizeof(int), by_tens);
    for (int i = 0; i < 8; i++)
        printf("%d ", items[i]);
    printf("%d\n", bsearch(&items[7], items, 8, sizeof(int), by_tens) != NULL);
    free(items);
    free(malloc(0));
    void *page = aligned_alloc(4096, 4096);
    printf("%d %d\n", (int)((uintptr_t)page % 4096), malloc((size_t)1 << 62) == NULL);
    free(page);

    unsigned state = 7;
    srand(4000000000u);
    printf("%d %d ", rand(), rand_r(&state));
    printf("%.9f ", drand48());
    srand48(5);
    printf("%ld ", lrand48());
    printf("%ld\n", mrand48());

    time_t when = 1000000000;
    strftime(text, sizeof text, "%F %T", gmtime(&when));
    setenv("WARPSTEP_COLOUR", "red", 1);
    printf("%s %s\n", text, getenv("WARPSTEP_COLOUR"));

    const char *words[] = {"lab", "in.txt", "-vn", "8", "--size=3", "-b4", "out.txt"};
    option options[] = {{"size", required_argument, NULL, 's'}, {NULL, 0, NULL, 0}};
    for (int letter; (letter = getopt_long(7, (char **)words, "vn:b:", options, NULL)) != -1;)
        printf("%c=%s ", letter, optarg ? optarg : "");
    printf("%s %s\n", words[optind], words[optind + 1]);
}
