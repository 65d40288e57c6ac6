/* Aligns the listings by dynamic programming, as an edit distance does. Lines that are alike but
 * not equal become a pair, in which the tokens that differ are marked. */
#include "lesson/difference.h"

/* The alignment takes the product of the two lengths. Further lines are compared one by one. */
enum { MOST_ALIGNED_LINES = 256, MOST_ALIGNED_TOKENS = 64 };
/* In percent of the longer line. */
enum { EQUAL = 100, LEAST_ALIKE = 40 };

/* A line that both have, a pair, or a line of one racer: NULL stands for no line. */
typedef struct LineMatch {
    const ListingLine *lines[2];
    bool is_change;
    bool is_apart; /* Each racer's line gets a row, in a block of that racer's own. */
    double weight; /* The heaviest is shown first. */
    int rank;
} LineMatch;

typedef ARRAY(LineMatch) Matches;

static const char *unindented(const ListingLine *line)
{
    return line->text + strspn(line->text, " \t");
}

/* The bytes of whole tokens that two lines have in common at each end. */
typedef struct CommonEnds {
    int start, end;
} CommonEnds;

static bool splits_token(const char *text, const char *at)
{
    return at > text && *at && token_end(at - 1) > at;
}

static CommonEnds common_ends(const char *a, const char *b)
{
    int a_length = (int)strlen(a), b_length = (int)strlen(b), start = 0, end = 0;
    while (a[start] && a[start] == b[start])
        start++;
    while (splits_token(a, a + start) || splits_token(b, b + start))
        start--;
    while (start + end < MINIMUM(a_length, b_length) &&
           a[a_length - 1 - end] == b[b_length - 1 - end])
        end++;
    while (splits_token(a, a + a_length - end) || splits_token(b, b + b_length - end))
        end--;
    return (CommonEnds){.start = start, .end = end};
}

/* 0 for lines that cannot be paired. */
static int likeness(const ListingLine *first, const ListingLine *second)
{
    if (first->kind != second->kind)
        return 0;
    const char *a = unindented(first), *b = unindented(second);
    if (string_equal(a, b))
        return EQUAL;
    CommonEnds common = common_ends(a, b);
    int percent = (EQUAL - 1) * (common.start + common.end) / (int)MAXIMUM(strlen(a), strlen(b));
    /* The host makes few kinds of call, so their lines compare well however much they differ. */
    return percent >= LEAST_ALIKE ? percent : first->kind != LINE_OF_CODE;
}

static void add_match(Matches *matches, const ListingLine *a, const ListingLine *b)
{
    array_push(matches, (LineMatch){.lines = {a, b},
                                    .is_change = !a || !b || likeness(a, b) < EQUAL,
                                    .rank = NONE});
}

static Matches align(Listing first, Listing second)
{
    int rows = MINIMUM(first.count, MOST_ALIGNED_LINES);
    int columns = MINIMUM(second.count, MOST_ALIGNED_LINES);
    /* best[i][j] is the most likeness that the lines from i and from j on can have. */
    int(*best)[MOST_ALIGNED_LINES + 1] = allocate(sizeof *best * (size_t)(rows + 1));
    for (int i = rows - 1; i >= 0; i--)
        for (int j = columns - 1; j >= 0; j--) {
            int paired = best[i + 1][j + 1] + likeness(&first.items[i], &second.items[j]);
            best[i][j] = MAXIMUM(paired, MAXIMUM(best[i + 1][j], best[i][j + 1]));
        }

    Matches matches = {0};
    for (int i = 0, j = 0; i < first.count || j < second.count;) {
        const ListingLine *a = i < first.count ? &first.items[i] : NULL;
        const ListingLine *b = j < second.count ? &second.items[j] : NULL;
        int alike = a && b ? likeness(a, b) : 0;
        if (i < rows && j < columns && (!alike || best[i][j] != best[i + 1][j + 1] + alike))
            *(best[i][j] == best[i + 1][j] ? &b : &a) = NULL;
        add_match(&matches, a, b);
        i += a != NULL;
        j += b != NULL;
    }
    free(best);
    return matches;
}

static const ListingLine *line_of(const LineMatch *match)
{
    return match->lines[0] ? match->lines[0] : match->lines[1];
}

static double instructions_of(const LineMatch *match)
{
    return (double)MAXIMUM(line_of(match)->instructions,
                           match->lines[1] ? match->lines[1]->instructions : 0);
}

static bool has_code(const ListingLine *line)
{
    const char *text = unindented(line);
    return text[strspn(text, "{}; ")] && !string_starts_with(text, "//");
}

/* Another kernel's name or another buffer's size follows from the change that matters. */
static bool is_consequence(const LineMatch *match)
{
    const ListingLine *a = match->lines[0], *b = match->lines[1], *line = line_of(match);
    if (line->kind == LINE_OF_ALLOCATION)
        return !a || !b || common_ends(a->text, b->text).start > 0;
    if (a && b && strstr(a->text, "<<<") && strstr(b->text, "<<<"))
        return string_equal(strstr(a->text, "<<<"), strstr(b->text, "<<<"));
    return !has_code(line) || strstr(line->text, "__global__");
}

/* Each tier of weights lies above all of the next. Within one, the line that ran most comes
 * first. */
enum { WEIGHT_CONTEXT, WEIGHT_CONSEQUENCE, WEIGHT_NEAR_CONTEXT, WEIGHT_HOST, WEIGHT_CODE };

static double fraction_by_work(const LineMatch *match)
{
    return instructions_of(match) / (instructions_of(match) + 1);
}

static void weigh_changes(Matches *matches)
{
    array_each (match, matches) {
        const ListingLine *line = line_of(match);
        if (!match->is_change)
            continue;
        match->weight = is_consequence(match)        ? WEIGHT_CONSEQUENCE
                        : line->kind == LINE_OF_CALL ? WEIGHT_HOST
                        : line->kind == LINE_OF_CODE ? WEIGHT_CODE + fraction_by_work(match)
                                                     : WEIGHT_HOST + 0.5;
    }
}

/* Where nothing else differs, what seemed to follow from another change is the change itself. */
static void promote_consequences(Matches *matches)
{
    array_each (match, matches)
        if (match->weight >= WEIGHT_HOST)
            return;
    array_each (match, matches)
        if (match->is_change)
            match->weight = WEIGHT_HOST;
}

/* The variable that a change is about: the word before the part that differs, or before the
 * brackets that hold it. So `tile` of `tile[32][33]`, and `stride` where it is given 4. */
static const char *changed_name(const LineMatch *match)
{
    if (!match->is_change || !match->lines[0] || !match->lines[1])
        return NULL;
    const char *text = unindented(match->lines[0]), *name = NULL;
    const char *end = text + common_ends(text, unindented(match->lines[1])).start;
    for (; text < end; text = token_end(text))
        name = *text == '_' || (*text >= 'A' && token_end(text) > text + 1) ? text : name;
    return name;
}

/* The best context is the busiest line that uses what has changed, and then its neighbours. */
static void weigh_context(Matches *matches)
{
    const LineMatch *change = matches->items, *centre = NULL;
    array_each (match, matches)
        change = match->weight > change->weight ? match : change;
    const char *name = changed_name(change);
    double most = 0;
    array_each (match, matches) {
        bool uses =
            name && text_has_word(line_of(match)->text, name, (size_t)(token_end(name) - name));
        double claim = fraction_by_work(match) * (uses ? 2 : 1);
        centre = claim > most ? match : centre;
        most = MAXIMUM(most, claim);
    }
    if (!centre || instructions_of(change) > 0)
        centre = change;
    array_each (match, matches) {
        const ListingLine *line = line_of(match);
        if (match->is_change || line->kind == LINE_OF_ALLOCATION)
            continue;
        /* The line above is the more useful neighbour, since it holds the loop or the condition. */
        double distance =
            match <= centre ? (double)(centre - match) : (double)(match - centre) + .5;
        match->weight = (distance <= 2 && has_code(line) ? WEIGHT_NEAR_CONTEXT : WEIGHT_CONTEXT) +
                        1 / (distance + 2);
    }
}

static int row_count(const LineMatch *match)
{
    return (match->is_change || match->is_apart) && match->lines[0] && match->lines[1] ? 2 : 1;
}

/* The heaviest that has no rank yet; with `racer`, of the telling lines that it alone has. */
static LineMatch *heaviest(Matches *matches, int racer)
{
    LineMatch *best = NULL;
    array_each (match, matches)
        if (match->rank == NONE && match->weight > (best ? best->weight : 0) &&
            (racer == NONE || (match->weight >= WEIGHT_HOST && !match->lines[1 - racer])))
            best = match;
    return best;
}

/* Each racer is to be seen in the first two rows. So a line that only one has is followed by one of
 * the other's, and where there is none, a pair goes first. */
static LineMatch *next_to_rank(Matches *matches, const LineMatch *previous)
{
    if (previous && (!previous->lines[0] || !previous->lines[1])) {
        LineMatch *answer = heaviest(matches, previous->lines[0] ? 1 : 0);
        if (answer)
            return answer;
    }
    LineMatch *next = heaviest(matches, NONE), *pair = NULL;
    if (previous || (heaviest(matches, 0) && heaviest(matches, 1)))
        return next;
    array_each (match, matches)
        if (row_count(match) == 2 && match->weight >= (pair ? pair->weight : WEIGHT_CODE))
            pair = match;
    return pair && row_count(next) == 1 ? pair : next;
}

/* Of a line, from after the common start to before the common end. The last start is that end. */
typedef struct LineTokens {
    const char *starts[MOST_ALIGNED_TOKENS + 1];
    int count;
} LineTokens;

/* The last token takes in whatever there is no room for. */
static LineTokens tokens_between(const ListingLine *line, CommonEnds common)
{
    LineTokens tokens = {0};
    const char *text = unindented(line), *end = text + strlen(text) - common.end;
    for (text += common.start; text < end && tokens.count < MOST_ALIGNED_TOKENS;
         text = token_end(text))
        tokens.starts[tokens.count++] = text;
    tokens.starts[tokens.count] = end;
    return tokens;
}

static size_t token_length(const LineTokens *tokens, int index)
{
    return (size_t)(tokens->starts[index + 1] - tokens->starts[index]);
}

/* Spaces never count as equal, or two unrelated phrases would seem to have much in common. */
static bool tokens_equal(const LineTokens *a, int i, const LineTokens *b, int j)
{
    return token_length(a, i) == token_length(b, j) && *a->starts[i] != ' ' &&
           memcmp(a->starts[i], b->starts[j], token_length(a, i)) == 0;
}

/* Marks the tokens that are not in a longest common subsequence of the two lines. */
static void mark_pair(const ListingLine *line, const ListingLine *other, bool *marks)
{
    CommonEnds common = common_ends(unindented(line), unindented(other));
    LineTokens own = tokens_between(line, common), theirs = tokens_between(other, common);
    uint8_t longest[MOST_ALIGNED_TOKENS + 1][MOST_ALIGNED_TOKENS + 1] = {0};
    for (int i = own.count - 1; i >= 0; i--)
        for (int j = theirs.count - 1; j >= 0; j--)
            longest[i][j] = tokens_equal(&own, i, &theirs, j)
                                ? longest[i + 1][j + 1] + 1
                                : MAXIMUM(longest[i + 1][j], longest[i][j + 1]);
    for (int i = 0, j = 0; i < own.count;) {
        if (j < theirs.count && tokens_equal(&own, i, &theirs, j)) {
            i++, j++;
        } else if (j < theirs.count && longest[i][j + 1] > longest[i + 1][j]) {
            j++;
        } else {
            memset(marks + (own.starts[i] - line->text), true, token_length(&own, i));
            i++;
        }
    }
    /* A space is only marked within a marked stretch. */
    for (size_t i = 1; line->text[i - 1] && line->text[i]; i++)
        if (line->text[i] == ' ')
            marks[i] = marks[i - 1] && marks[i + 1];
}

static void add_row(Difference *difference, const LineMatch *match, int racer, Arena *arena)
{
    const ListingLine *line = match->lines[racer], *other = match->lines[1 - racer];
    bool is_own = match->is_change || match->is_apart;
    if (!line || match->rank == NONE || (racer > 0 && !is_own))
        return;
    bool *marks = arena_array(arena, bool, strlen(line->text) + 1);
    if (match->is_change && other)
        mark_pair(line, other, marks);
    arena_push(arena, &difference->rows,
               (DifferenceRow){.line = *line,
                               .racer = is_own ? racer : NONE,
                               .is_change = match->is_change,
                               .marks = marks,
                               .rank = match->rank});
    difference->telling += match->weight >= WEIGHT_HOST;
}

/* Two kernels with little in common are easier to read one after the other than interleaved. */
static bool part_rewritten_code(Matches *matches)
{
    enum { MOST_LONE_LINES = 3 };
    int lone = 0;
    array_each (match, matches)
        lone += match->weight >= WEIGHT_CODE && row_count(match) == 1;
    array_each (match, matches)
        match->is_apart = lone > MOST_LONE_LINES && line_of(match)->kind == LINE_OF_CODE;
    return lone > MOST_LONE_LINES;
}

const Difference *difference_between(Listing first, Listing second, Arena *arena)
{
    Difference *difference = arena_new(arena, Difference);
    Matches matches = align(first, second);
    if (matches.count == 0)
        return difference;
    weigh_changes(&matches);
    promote_consequences(&matches);
    weigh_context(&matches);
    difference->is_rewrite = part_rewritten_code(&matches);
    /* A pair has the rank of its second row, so it is shown whole or not at all. What has no weight
     * gets no rank, and is left out. */
    int rows = 0;
    for (LineMatch *match = NULL; (match = next_to_rank(&matches, match));) {
        rows += row_count(match);
        match->rank = rows - 1;
    }
    for (int racer = 0; racer < 2; racer++)
        array_each (match, &matches)
            if (match->is_apart)
                add_row(difference, match, racer, arena);
    array_each (match, &matches)
        for (int racer = 0; racer < 2 && !match->is_apart; racer++)
            add_row(difference, match, racer, arena);
    array_free(&matches);
    return difference;
}
