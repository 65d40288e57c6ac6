/* Command lines as NVIDIA's samples read them: -name, --name or --name=value. */
#pragma once

#define EXIT_WAIVED 2

/* What follows the name in the last argument that has it, or NULL. */
inline const char *__find_argument(int argc, const char **argv, const char *name)
{
    for (int i = argc - 1; i > 0; i--) {
        const char *word = argv[i] + strspn(argv[i], "-");
        size_t length = strcspn(word, "=");
        if (length == strlen(name) && strncasecmp(word, name, length) == 0)
            return word + length + (word[length] == '=');
    }
    return NULL;
}

inline bool checkCmdLineFlag(int argc, const char **argv, const char *name)
{
    return __find_argument(argc, argv, name) != NULL;
}

inline bool getCmdLineArgumentString(int argc, const char **argv, const char *name, char **value)
{
    return (*value = (char *)__find_argument(argc, argv, name)) != NULL;
}

inline int getCmdLineArgumentInt(int argc, const char **argv, const char *name)
{
    const char *value = __find_argument(argc, argv, name);
    return value ? atoi(value) : 0;
}

inline float getCmdLineArgumentFloat(int argc, const char **argv, const char *name)
{
    const char *value = __find_argument(argc, argv, name);
    return value ? atof(value) : 0;
}

/* The path of a data file in the current folder or its data/, for the caller to free; or NULL. */
inline char *sdkFindFilePath(const char *name, const char *program)
{
    const char *folders[] = {"./", "./data/"};
    for (const char *folder : folders) {
        char *path = (char *)malloc(strlen(folder) + strlen(name) + 1);
        if (FILE *file = fopen(strcat(strcpy(path, folder), name), "rb")) {
            fclose(file);
            return path;
        }
        free(path);
    }
    return NULL;
}
