/* One table lists every option. Parsing, "did you mean" and --help all read it. */
#include "cli/common/options.h"

#include "base/characters.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "platform/file.h"

#include <errno.h>
#include <limits.h>

typedef enum { OPTION_FLAG, OPTION_WORD, OPTION_NUMBER, OPTION_LIST, OPTION_IGNORED } OptionKind;

typedef struct {
    const char *name;
    const char *value; /* What --help calls it; NULL if the option takes none. */
    OptionKind kind;
    size_t offset;
    unsigned group;      /* 0 for every command. */
    const char *help;    /* NULL keeps another spelling of an option out of --help. */
    const char *choices; /* NULL, or the allowed words, each between bars. */
} Option;

#define FLAG(field) NULL, OPTION_FLAG, offsetof(Options, field)
#define WORD(value, field) value, OPTION_WORD, offsetof(Options, field)
#define NUMBER(value, field) value, OPTION_NUMBER, offsetof(Options, field)
#define LIST(value, field) value, OPTION_LIST, offsetof(Options, field)
/* nvcc's habitual flags, which change nothing here. */
#define IGNORED(value) value, OPTION_IGNORED, 0, TAKES_PROGRAM

static const Option table[] = {
    {"--step", NUMBER("N", step), TAKES_STEP, "the step of a lesson"},
    {"--present", FLAG(present), TAKES_PLAYER, "large pictures for a projector"},
    {"--sanitize", FLAG(sanitize), TAKES_OPEN, "open a program at its first race or memory error"},
    {"--theme", WORD("dark|light", theme), TAKES_LOOK, "the background's colour", "|dark|light|"},
    {"--ascii", FLAG(ascii), TAKES_LOOK, "draw with ASCII alone"},
    {"--lang", WORD("en|zh", language), TAKES_LANGUAGE, "the language (default: the locale's)"},
    {"--untranslated", FLAG(untranslated), TAKES_CHECK, "print PO entries for what --lang lacks"},
    {"--format", WORD("NAME", format), TAKES_GRADE, "table (default), csv, json or gradescope"},
    {"--format", WORD("NAME", format), TAKES_EXPORT, "text, svg, html, cast or cu"},
    {"-o", WORD("FILE", output), TAKES_GRADE | TAKES_EXPORT, "write there, not to standard output"},
    {"--size", WORD("COLUMNSxROWS", size), TAKES_EXPORT, "the size of the frames"},
    {"--seeds", WORD("N,N...", seeds), TAKES_GRADE, "seeds of the random inputs (default: 1)"},
    {"--gpu", WORD("NAME|FILE", gpu), TAKES_GPU, "the machine (default: h100)"},
    {"--json", FLAG(json), TAKES_JSON, "print one JSON object"},
    {"--fast", FLAG(fast), TAKES_RUN, "give up sooner on timing contention for a lock"},
    {"--cold", FLAG(cold), TAKES_PROFILE, "empty the caches before each launch"},
    {"--sample", FLAG(sample), TAKES_PROFILE, "time only some blocks of a large launch"},
    {"--trace", WORD("FILE", trace), TAKES_PROFILE, "write a timeline that Perfetto opens"},
    {"--threads", NUMBER("N", threads), TAKES_OCCUPANCY, "threads in a block"},
    {"--registers", NUMBER("N", registers), TAKES_OCCUPANCY, "registers of a thread"},
    {"--shared", NUMBER("BYTES", shared), TAKES_OCCUPANCY, "shared memory of a block"},
    {"-D", LIST("NAME[=VALUE]", defines), TAKES_PROGRAM, "define a macro"},
    {"-I", LIST("FOLDER", include_folders), TAKES_PROGRAM, "look for headers there too"},
    {"-O0", FLAG(unoptimised), TAKES_PROGRAM, "turn the optimiser off (also -G)"},
    {"-G", FLAG(unoptimised), TAKES_PROGRAM},
    {"--maxrregcount", NUMBER("N", max_registers), TAKES_PROGRAM, "cap a thread's registers"},
    {"-maxrregcount", NUMBER("N", max_registers), TAKES_PROGRAM},
    {"--kernel", WORD("NAME", kernel), TAKES_PROGRAM, "run this kernel alone, without main"},
    {"--grid", WORD("X[,Y,Z]", grid), TAKES_PROGRAM, "its blocks"},
    {"--block", WORD("X[,Y,Z]", block), TAKES_PROGRAM, "the threads of each"},
    {"--shared", NUMBER("BYTES", shared), TAKES_PROGRAM, "the dynamic shared memory of each"},
    {"--arg", LIST("VALUE", kernel_arguments), TAKES_PROGRAM, "its next argument"},
    {"--encoding", WORD("NAME", encoding), 0, "that of your files, such as GBK (default: UTF-8)"},
    {"--help", FLAG(help), 0, "show this help"},
    {"-h", FLAG(help)},
    {"--version", FLAG(version), 0, "show the version"},
    {"-arch", IGNORED("ARCH")},
    {"--gpu-architecture", IGNORED("ARCH")},
    {"-code", IGNORED("CODE")},
    {"-gencode", IGNORED("CODE")},
    {"--generate-code", IGNORED("CODE")},
    {"-std", IGNORED("STANDARD")},
    {"--std", IGNORED("STANDARD")},
    {"-Xcompiler", IGNORED("FLAGS")},
    {"-Xptxas", IGNORED("FLAGS")},
    {"-O", IGNORED(NULL)},
    {"-O1", IGNORED(NULL)},
    {"-O2", IGNORED(NULL)},
    {"-O3", IGNORED(NULL)},
    {"-g", IGNORED(NULL)},
    {"-m64", IGNORED(NULL)},
    {"-lm", IGNORED(NULL)},
    {"-lcudart", IGNORED(NULL)},
    {"-lineinfo", IGNORED(NULL)},
    {"--generate-line-info", IGNORED(NULL)},
    {"--extended-lambda", IGNORED(NULL)},
    {"--expt-extended-lambda", IGNORED(NULL)},
    {"--expt-relaxed-constexpr", IGNORED(NULL)},
    {"-Wno-deprecated-gpu-targets", IGNORED(NULL)},
};

/* Sets *value if the word holds that too, as in --gpu=t4 and -DN=4. */
static const Option *find_option(const char *word, const char **value)
{
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        if (!string_starts_with(word, option->name))
            continue;
        const char *rest = word + strlen(option->name);
        if (!*rest)
            return option;
        if (option->value && (*rest == '=' || strlen(option->name) == 2)) {
            *value = rest + (*rest == '=');
            return option;
        }
    }
    return NULL;
}

static void report_unknown(const char *word, Diagnostics *diagnostics)
{
    int length = (int)strcspn(word, "=");
    Suggestion suggestion = {.typed = arena_substring(&diagnostics->arena, word, (size_t)length)};
    for (int i = 0; i < COUNT_OF(table); i++)
        suggestion_offer(&suggestion, table[i].name);
    if (suggestion.best)
        report_error(diagnostics, NO_SPAN, "there is no option '%s'; did you mean '%s'?",
                     suggestion.typed, suggestion.best);
    else
        report_error(diagnostics, NO_SPAN, "there is no option '%s'; see 'warpstep --help'",
                     suggestion.typed);
}

static bool is_among(const char *word, const char *choices)
{
    char *between_bars = string_format("|%s|", word);
    bool found = !strchr(word, '|') && strstr(choices, between_bars);
    free(between_bars);
    return found;
}

static bool store_number(int *place, const Option *option, const char *value, Diagnostics *out)
{
    char *end;
    errno = 0;
    long number = strtol(value, &end, 10);
    if (errno || end == value || *end || number < 0 || number > INT_MAX) {
        report_error(out, NO_SPAN, "%s needs a whole number from 0 to %d, not '%s'", option->name,
                     INT_MAX, value);
        return false;
    }
    *place = (int)number;
    return true;
}

static bool store(Options *options, const Option *option, const char *value, Diagnostics *out)
{
    void *place = (char *)options + option->offset;
    if (option->choices && !is_among(value, option->choices)) {
        report_error(out, NO_SPAN, "%s takes %s, not '%s'", option->name, option->value, value);
        return false;
    }
    array_push(&options->given, option->name);
    switch (option->kind) {
    case OPTION_FLAG: *(bool *)place = true; break;
    case OPTION_WORD: *(const char **)place = value; break;
    case OPTION_LIST: array_push((WordList *)place, value); break;
    case OPTION_NUMBER: return store_number(place, option, value, out);
    case OPTION_IGNORED: break;
    }
    return true;
}

/* Slides and web pages turn a command's dashes, quotes and spaces into others. True after an
 * error. */
static bool is_mistyped(const char *word, Diagnostics *diagnostics)
{
    const char *next = word;
    uint32_t first = utf8_next(&next);
    char meant = first >= 0x80 ? character_replacement(first) : '\0';
    bool has_odd_start = meant && strchr("-'\"", meant), has_odd_space = strstr(word, "\u00a0");
    if (!(has_odd_start || has_odd_space) || path_exists(word))
        return false;
    if (has_odd_start)
        report_error(diagnostics, NO_SPAN, "in '%s', %p", word,
                     character_advice(&diagnostics->arena, first));
    else
        report_error(diagnostics, NO_SPAN,
                     "in '%s', a space is non-breaking (U+00A0); type a plain one instead", word);
    return true;
}

bool options_parse(Options *options, int count, char **words, Diagnostics *diagnostics)
{
    *options = (Options){
        .max_registers = NONE, .threads = NONE, .registers = NONE, .shared = NONE, .step = NONE};
    int next = 0;
    while (next < count) {
        const char *word = words[next++], *value = NULL;
        if (string_equal(word, "--"))
            break;
        if (is_mistyped(word, diagnostics))
            return false;
        if (word[0] != '-' || !word[1]) {
            array_push(&options->operands, word);
            continue;
        }
        const Option *option = find_option(word, &value);
        if (!option) {
            report_unknown(word, diagnostics);
            return false;
        }
        if (option->value && !value && next == count) {
            report_error(diagnostics, NO_SPAN, "%s needs a value: %s %s", word, word,
                         option->value);
            return false;
        }
        if (!value)
            value = option->value ? words[next++] : "";
        if (!store(options, option, value, diagnostics))
            return false;
    }
    while (next < count)
        array_push(&options->program_arguments, words[next++]);
    return true;
}

void options_free(Options *options)
{
    array_free(&options->operands);
    array_free(&options->program_arguments);
    array_free(&options->defines);
    array_free(&options->include_folders);
    array_free(&options->kernel_arguments);
    array_free(&options->given);
}

Theme options_theme(const Options *options)
{
    return options->theme && string_equal(options->theme, "light") ? THEME_LIGHT : THEME_DARK;
}

/* An option that means different things to different commands has a row for each. */
static bool is_taken(const char *name, unsigned groups)
{
    for (const Option *option = table; option < table + COUNT_OF(table); option++)
        if (string_equal(option->name, name) && (!option->group || (option->group & groups)))
            return true;
    return false;
}

const char *options_outside(const Options *options, unsigned groups)
{
    /* Every command takes these, so that an alias can hold them. */
    groups |= TAKES_LANGUAGE | TAKES_LOOK;
    array_each (name, &options->given)
        if (!is_taken(*name, groups))
            return *name;
    return NULL;
}

void options_describe(unsigned groups, Text *out)
{
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        if (!option->help || (option->group && !(option->group & groups)))
            continue;
        int padding = 22 - (int)strlen(option->name);
        text_format(out, "  %s %-*s%s\n", option->name, padding, option->value ? option->value : "",
                    option->help);
    }
}
