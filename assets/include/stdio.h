#pragma once

#include <stdlib.h>

/* A FILE pointer is only a number for the system to look up. */
struct FILE;
#define stdin ((FILE *)1)
#define stdout ((FILE *)2)
#define stderr ((FILE *)3)

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

__both__ int printf(const char *format, ...) __trap__ __known__("printf");
int fprintf(FILE *file, const char *format, ...) __trap__ __known__("printf");
int sprintf(char *to, const char *format, ...) __trap__ __known__("printf");
int snprintf(char *to, size_t size, const char *format, ...) __trap__ __known__("printf");
int vprintf(const char *format, __builtin_va_list values) __trap__("printf");
int vfprintf(FILE *file, const char *format, __builtin_va_list values) __trap__("fprintf");
int vsprintf(char *to, const char *format, __builtin_va_list values) __trap__("sprintf");
int vsnprintf(char *to, size_t size, const char *format, __builtin_va_list values)
    __trap__("snprintf");
int scanf(const char *format, ...) __trap__;
int fscanf(FILE *file, const char *format, ...) __trap__;
int sscanf(const char *from, const char *format, ...) __trap__;

FILE *fopen(const char *path, const char *mode) __trap__;
int fclose(FILE *file) __trap__;
int fflush(FILE *file) __trap__;
size_t fread(void *to, size_t size, size_t count, FILE *file) __trap__;
size_t fwrite(const void *from, size_t size, size_t count, FILE *file) __trap__;
int fgetc(FILE *file) __trap__;
int getc(FILE *file) __trap__("fgetc");
int ungetc(int c, FILE *file) __trap__;
char *fgets(char *to, int size, FILE *file) __trap__;
int fputc(int c, FILE *file) __trap__;
int putc(int c, FILE *file) __trap__("fputc");
int fputs(const char *text, FILE *file) __trap__;
int fseek(FILE *file, long offset, int from) __trap__;
long ftell(FILE *file) __trap__;
int fseeko(FILE *file, long offset, int from) __trap__("fseek");
long ftello(FILE *file) __trap__("ftell");
int feof(FILE *file) __trap__;
int ferror(FILE *file) __trap__;
void clearerr(FILE *file) __trap__;
void perror(const char *text) __trap__;
int remove(const char *path) __trap__;

inline int getchar() { return fgetc(stdin); }
inline int putchar(int c) { return fputc(c, stdout); }
inline int puts(const char *text) { return printf("%s\n", text); }

inline void rewind(FILE *file)
{
    fseek(file, 0, SEEK_SET);
    clearerr(file);
}

inline ssize_t getline(char **line, size_t *room, FILE *file)
{
    size_t length = 0;
    for (int c = 0; c != '\n' && (c = fgetc(file)) != EOF;) {
        if (!*line || length + 2 > *room)
            *line = (char *)realloc(*line, *room = 2 * length + 120);
        (*line)[length++] = c;
        (*line)[length] = 0;
    }
    return length ? (ssize_t)length : -1;
}

inline int setvbuf(FILE *file, char *buffer, int mode, size_t size) { return 0; }
inline void setbuf(FILE *file, char *buffer) {}

FILE *popen(const char *command, const char *mode)
    __unsupported__("starting a process is not supported");
FILE *freopen(const char *path, const char *mode, FILE *file)
    __unsupported__("freopen is not supported");
FILE *tmpfile() __unsupported__("tmpfile is not supported");
