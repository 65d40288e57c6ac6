/* As with glibc, options may follow other arguments, which are moved to the end. */
#pragma once

#define no_argument 0
#define required_argument 1
#define optional_argument 2

struct option {
    const char *name;
    int has_arg;
    int *flag;
    int val;
};

char *optarg;
int optind = 1, opterr = 1, optopt;

const char *__option_letters; /* What is left of a group such as -abc. */
int __plain_arguments;        /* How many were moved to the end of argv. */

inline int __option_error(char *const *argv, const char *letters, const char *format,
                          const char *name, bool lacks_value)
{
    if (opterr && *letters != ':')
        fprintf(stderr, format, argv[0], name);
    return lacks_value && *letters == ':' ? ':' : '?';
}

/* Leaves optind at the next option, or says that there is none. */
inline bool __find_option(int argc, char **argv)
{
    bool only_plain = false;
    while (optind < argc - __plain_arguments) {
        char *word = argv[optind];
        if (!only_plain && strcmp(word, "--") == 0) {
            only_plain = true;
            optind++;
        } else if (!only_plain && word[0] == '-' && word[1]) {
            return true;
        } else {
            memmove(argv + optind, argv + optind + 1, (argc - optind - 1) * sizeof(char *));
            argv[argc - 1] = word;
            __plain_arguments++;
        }
    }
    return false;
}

inline int __long_option(int argc, char *const *argv, const char *letters, const option *options,
                         int *index)
{
    char *name = argv[optind++] + 2;
    size_t length = strcspn(name, "=");
    const option *found = NULL;
    for (const option *each = options; each->name; each++)
        if (strncmp(each->name, name, length) == 0 && (!found || !each->name[length]))
            found = each;
    if (!found)
        return __option_error(argv, letters, "%s: unrecognized option '--%s'\n", name, false);
    if (name[length])
        optarg = name + length + 1;
    else if (found->has_arg == required_argument && optind < argc - __plain_arguments)
        optarg = argv[optind++];
    else if (found->has_arg == required_argument)
        return __option_error(argv, letters, "%s: option '--%s' requires an argument\n", name,
                              true);
    if (index)
        *index = found - options;
    if (found->flag)
        *found->flag = found->val;
    return found->flag ? 0 : found->val;
}

inline int __short_option(int argc, char *const *argv, const char *letters)
{
    char name[2] = {*__option_letters++, 0};
    const char *known = name[0] == ':' ? NULL : strchr(letters, name[0]);
    optopt = name[0];
    if (known && known[1] == ':' && *__option_letters) {
        optarg = (char *)__option_letters;
        __option_letters = "";
    }
    optind += !*__option_letters;
    if (!known)
        return __option_error(argv, letters, "%s: invalid option -- '%s'\n", name, false);
    if (known[1] != ':' || known[2] == ':' || optarg)
        return optopt;
    if (optind >= argc - __plain_arguments)
        return __option_error(argv, letters, "%s: option requires an argument -- '%s'\n", name,
                              true);
    optarg = argv[optind++];
    return optopt;
}

inline int getopt_long(int argc, char *const *argv, const char *letters, const option *options,
                       int *index)
{
    optarg = NULL;
    if (!__option_letters || !*__option_letters) {
        if (optind <= 1) {
            optind = 1;
            __plain_arguments = 0;
        }
        if (!__find_option(argc, (char **)argv))
            return -1;
        if (options && argv[optind][1] == '-')
            return __long_option(argc, argv, letters, options, index);
        __option_letters = argv[optind] + 1;
    }
    return __short_option(argc, argv, letters);
}

inline int getopt(int argc, char *const *argv, const char *letters)
{
    return getopt_long(argc, argv, letters, NULL, NULL);
}
