/* Writes code from templates, in which `$` and a letter stand for something chosen at random.
 *
 * Every template is safe whatever is put into it: arithmetic that could overflow is unsigned,
 * divisors and shift counts are masked, floats stay exact, and expressions have no side effects.
 * Every function declares the same names, so a template never has to ask what is in scope. */
#include "random/generator.h"

#include <stdlib.h>

enum { FUNCTIONS = 3, SCALARS = 6, MAX_BLOCK_DEPTH = 3, MAX_EXPRESSION_DEPTH = 3 };

typedef struct Generator {
    Text *out;
    uint64_t state;
    int seed, function;
    int block_depth, expression_depth;
    int loop_depth; /* Loops use the counters i0, i1 and so on. */
    int labels;
    const char *element; /* The type of the array `a`, and of what `p` points to. */
} Generator;

static const char *const types[] = {"int8_t",   "uint8_t", "int16_t",  "uint16_t", "int32_t",
                                    "uint32_t", "int32_t", "uint32_t", "int64_t",  "uint64_t"};

/* clang-format off */
static const char *const constants[] = {
    "0", "1", "2", "3", "$n", "$n", "(-1)", "(-$n)", "31", "32", "255", "65535", "0x7fffffff",
    "0x80000000", "0xffffffffu", "4294967296", "(-2147483647 - 1)", "0x7fffffffffffffffll",
    "0xfedcba9876543210ull", "'a'", "$r", "$ru", "sizeof($t)",
};

static const char *const divisors[] = {
    "1", "2", "3", "7", "10", "16", "(-3)", "(-8)", "641", "1000000007", "5u", "32u", "0x80000001u",
    "7ll", "(-10ll)", "1024ll", "9ull", "0x100000001ll", "($n + 1)",
};

static const char *const places[] = {
    "v$v", "v$v", "v$v", "v$v", "v$v", "v$v", "a[$8]", "a[$e & 7]", "m[$e & 1][$4]", "s.x", "s.y",
    "t.z[$2]", "t.z[$e & 1]", "q->y", "p[0]", "u.words[$2]", "u.halves[$4]", "u.bytes[$e & 7]",
    "u.whole", "memory[$8]", "memory[$e & 7]",
};

static const char *const leaves[] = {"$l", "$l", "$l", "$c", "x", "y", "i$2"};

static const char *const expressions[] = {
    "$l", "$c", "(($t)$e)", "(($t)$e)", "($e $b $e)", "($e $b $e)", "($e $< $e)", "(~$e)", "(!$e)",
    "((uint32_t)$e $+ (uint32_t)$e)", "((uint32_t)$e $+ (uint32_t)$e)", "((uint64_t)$e $+ $e)",
    "((int16_t)$e $+ (int8_t)$e)", "((int32_t)$e * (int64_t)(int32_t)$e)", "(-(int16_t)$e)",
    "((int16_t)$e * $n + (uint8_t)$e)", "((uint32_t)$e * (uint64_t)$n + $e)", "(-(uint32_t)$e)",
    "($e $/ $d)", "($e $/ $d)", "($e $/ (($e & 255) + 1))", "((uint64_t)$e $/ ($e | 1))",
    "((int32_t)$e $/ (-2 - (uint8_t)$e))", "($e >> ($e & 31))", "($e >> $4)",
    "((int64_t)$e >> ($e & 63))", "((uint32_t)$e << ($e & 31))", "((uint32_t)$e << $8)",
    "((uint64_t)$e << ($e & 63))", "($? ? $e : $e)", "($? ? $e : $c)", "$?",
    "((int)((float)(int8_t)$e * (uint8_t)$e + (int16_t)$e))", "((int64_t)((int32_t)$e / 4.0))",
    "((float)$e $< (double)$e)", "((int)((int16_t)$e / (1.5f + (uint8_t)$e)))", "(q == &s)",
};

static const char *const conditions[] = {
    "(($e & 1) != 0)", "(($e & 3) == $4)", "($e $< $e)", "((x >> $4) & 1)", "($l $< $c)",
    "($? && $?)", "($? || $?)", "(!$?)", "((uint8_t)$e < 128)",
};

static const char *const simple_statements[] = {
    "$l = $e;", "$l = $e;", "$l = $e;", "v$v = $e;", "v$v = $e;", "$l $b= $e;", "$l $+= (uint64_t)$e;",
    "$l >>= $e & 7;", "$l $/= $d;", "u.words[$2]++;", "--u.bytes[$8];", "v$v = x++;", "y -= $n;",
    "sum = sum * 31 + $e;", "sum = sum * 31 + $e;", "p = $? ? &w : a + ($e & 7);", "p = &a[$8];",
    "q = $? ? &s : &t;", "t = s;", "*q = $? ? s : t;", "s = pair$s($e, t);", "bump$s(&x, y);",
    "bump$s(&memory[$e & 7], $e);", "v$v = descend$s($e & 3, $e);", "$? && (v$v = $e);",
    "$? ? (void)(v$v = $e) : (void)(x += 3);", "{ uint64_t old = v0; v0 = v1; v1 = v2; v2 = old; }",
};

static const char *const compound_statements[] = {
    "if ($?) {\n$B}", "if ($?) {\n$B} else {\n$B}", "if ($?) $S", "if ($?) $S else $S",
    "if ($?) {\n$B} else if ($?) {\n$B} else {\n$B}",
    "switch ($e & 7) {\ncase 0:\n$Bbreak;\ncase 2: case 5:\n$Bdefault:\n$Bbreak;\ncase 3:\n$B}",
    "if ($? && $?) return sum + $e;", "if ($? && $?) goto done;", "$G",
};

static const char *const loops[] = {
    "for ($i = 0; $i < $4 + 1; $i++) {\n$L}", "for ($i = $e & 3; $i >= 0; $i--) {\n$L}",
    "for ($i = 0; $i < (int)(x & 3); ++$i) {\n$L}", "for ($i = 7; $i > 0; $i -= 3) {\n$L}",
    "for ($i = 0; $i < 4; $i++) {\nsum += a[$i + $4] ^ memory[2 * $i];\n$L}",
    "#pragma unroll\nfor ($i = 0; $i < 3; $i++) {\n$L}",
    "#pragma unroll 2\nfor ($i = y & 3; $i < 5; $i++) {\n$L}",
    "$i = 0; while ($i++ < 3 && $?) {\n$L}", "$i = 0; do {\n$L} while (++$i < 3 && $?);",
    "for ($i = 0;; $i++) {\nif ($i > (int)($e & 3)) break;\n$L}",
};

static const char *const qualifiers[] = {"", "", "__noinline__ ", "__forceinline__ "};

static const char file_start[] =
    "#include <stdint.h>\n#include <stdio.h>\n"
    "#ifndef __CUDACC__\n#define __noinline__\n#define __forceinline__\n#define BOTH static\n"
    "#else\n#define BOTH static __host__ __device__\n#endif\n"
    "typedef union { uint64_t whole; uint32_t words[2]; int16_t halves[4]; uint8_t bytes[8]; } Bits;\n"
    "static unsigned long long hash(const uint64_t *results) { uint64_t h = 0;"
    " for (int i = 0; i < 32; i++) h = h * 1000003 + results[i]; return h; }\n"
    "#define START(memory, lane) for (int i = 0; i < 8; i++) (memory)[i] = (lane + i) * 2654435761u\n"
    "#define HOST(f) for (uint32_t lane = 0; lane < 32; lane++) { uint32_t memory[8];"
    " START(memory, lane); host[lane] = f(lane, lane * 0x9e3779b9u, memory); }\n"
    "#ifdef __CUDACC__\n"
    "#define KERNEL(f, home) __global__ void kernel_##f(uint64_t *out, uint32_t *global) {"
    " __shared__ uint32_t shared[256]; uint32_t lane = threadIdx.x, *memory = home + 8 * lane;"
    " START(memory, lane); out[lane] = f(lane, lane * 0x9e3779b9u, memory); }\n"
    "#define RUN(f) HOST(f) kernel_##f<<<1, 32>>>(out, global);"
    " cudaMemcpy(device, out, sizeof device, cudaMemcpyDeviceToHost);\n"
    "#else\n#define KERNEL(f, home)\n"
    "#define RUN(f) HOST(f) for (int i = 0; i < 32; i++) device[i] = host[i];\n#endif\n"
    "static uint64_t host[32], device[32], *out;\nstatic uint32_t *global;\n";

static const char program_start[] =
    "typedef struct { $t x; $t y; $t z[2]; } Pair$s;\n"
    "BOTH $qPair$s pair$s($t x, Pair$s p) { p.z[x & 1] ^= x; p.x = p.y; return p; }\n"
    "BOTH $qvoid bump$s(uint32_t *p, $t by) { if (by & 1) *p += (uint32_t)by; }\n"
    "BOTH $t descend$s(int n, $t x) { return n ? descend$s(n - 1, x / 3) ^ x : $c; }\n";

static const char function_start[] =
    "BOTH $quint64_t f$s_$f(uint32_t x, uint32_t y, uint32_t *memory) {\n"
    "uint64_t sum = 0; int i0 = 0, i1 = 1, i2 = 2;\n"
    "$t v0 = x, v1 = $k; $t v2 = y; $t v3 = $k; $t v4 = $k; $t v5 = $k;\n"
    "$E w = $k, a[8] = {($E)$k, ($E)$k, ($E)y}, *p = a; int16_t m[2][4] = {{1, 2}, {(int16_t)x}};\n"
    "Pair$s s = {1, 2, {3}}, t = {0}, *q = &t; Bits u; u.whole = $k;\n";

static const char function_end[] =
    "done:\nfor (i0 = 0; i0 < 8; i0++) sum = sum * 31 + a[i0] + m[i0 / 4][i0 % 4] + memory[i0];\n"
    "sum = ((((sum * 3 + v0) * 5 + v1) * 7 + v2) * 11 + v3) * 13 + v4 + u.whole * 3 + x;\n"
    "return (((sum * 3 + v5) * 5 + s.x + w) * 7 + t.y + y) * 11 + s.z[0] + t.z[1];\n}\n";
/* clang-format on */

/* SplitMix64 */
static int below(Generator *generator, int count)
{
    uint64_t bits = generator->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (int)((bits ^ bits >> 31) % (uint64_t)count);
}

#define PICK(generator, list) (list)[below(generator, COUNT_OF(list))]
#define ONE_OF(generator, ...) PICK(generator, ((const char *const[]){__VA_ARGS__}))

static void write_template(Generator *generator, const char *template);

/* `template` is used until expressions are nested deeply, and `simple` from there on. */
static void write_nested(Generator *generator, const char *template, const char *simple)
{
    generator->expression_depth++;
    write_template(generator,
                   generator->expression_depth <= MAX_EXPRESSION_DEPTH ? template : simple);
    generator->expression_depth--;
}

static void write_expression(Generator *generator)
{
    bool goes_deeper = below(generator, generator->expression_depth + 1) == 0;
    write_nested(generator, goes_deeper ? PICK(generator, expressions) : PICK(generator, leaves),
                 "v$v");
}

static const char *choose_statement(Generator *generator)
{
    int choice = below(generator, 20);
    if (choice < 3 && generator->block_depth < MAX_BLOCK_DEPTH)
        return PICK(generator, compound_statements);
    if (choice < 6 && generator->block_depth < MAX_BLOCK_DEPTH)
        return PICK(generator, loops);
    if (choice == 6 && generator->loop_depth)
        return ONE_OF(generator, "if ($?) break;", "if ($?) continue;");
    if (choice == 7 && generator->function && generator->loop_depth < 2)
        return "sum += f$s_$F($e, $e, memory);";
    return PICK(generator, simple_statements);
}

static void write_block(Generator *generator, int statements)
{
    for (int i = 0; i < statements; i++) {
        write_template(generator, choose_statement(generator));
        text_append(generator->out, "\n");
    }
}

static void write_inner_block(Generator *generator, bool is_loop)
{
    generator->block_depth++;
    generator->loop_depth += is_loop;
    write_block(generator, 1 + below(generator, 3));
    generator->loop_depth -= is_loop;
    generator->block_depth--;
}

/* A jump over a block, into the other arm of an `if`, or back to make a loop with two entries. */
static void write_goto(Generator *generator)
{
    const char *shape = ONE_OF(
        generator, "if ($?) goto L%d;\n$BL%d:;", "if ($?) {\n$Bgoto L%d; }\nif ($?) { L%d:\n$B}",
        "{ int turns = 0; if ($?) goto M%d;\nL%d:\n$BM%d:\n$Bif (++turns < 3 && $?) goto L%d; }");
    int label = generator->labels++;
    char *template = string_format(shape, label, label, label, label);
    write_template(generator, template);
    free(template);
}

static void write_choice(Generator *generator, char letter)
{
    Text *out = generator->out;
    switch (letter) {
    case 'e': write_expression(generator); break;
    case 'l': write_nested(generator, PICK(generator, places), "v$v"); break;
    case '?': write_nested(generator, PICK(generator, conditions), "(v$v & 1)"); break;
    case 'c': write_template(generator, PICK(generator, constants)); break;
    case 'd': write_template(generator, PICK(generator, divisors)); break;
    case 'k': write_template(generator, ONE_OF(generator, "$n", "(x * $ru)", "(y >> $8)")); break;
    case 'S': write_template(generator, PICK(generator, simple_statements)); break;
    case 'B': write_inner_block(generator, false); break;
    case 'L': write_inner_block(generator, true); break;
    case 'G': write_goto(generator); break;
    case 't': text_append(out, PICK(generator, types)); break;
    case 'E': text_append(out, generator->element); break;
    case 'q': text_append(out, PICK(generator, qualifiers)); break;
    case 'b': text_append(out, ONE_OF(generator, "&", "|", "^", "^")); break;
    case '+': text_append(out, ONE_OF(generator, "+", "-", "*")); break;
    case '/': text_append(out, ONE_OF(generator, "/", "%")); break;
    case '<': text_append(out, ONE_OF(generator, "<", "<=", ">", ">=", "==", "!=")); break;
    case 'i': text_format(out, "i%d", generator->loop_depth); break;
    case 's': text_format(out, "%d", generator->seed); break;
    case 'f': text_format(out, "%d", generator->function); break;
    case 'F': text_format(out, "%d", below(generator, generator->function)); break;
    case 'v': text_format(out, "%d", below(generator, SCALARS)); break;
    case 'n': text_format(out, "%d", below(generator, 100)); break;
    case 'r': text_format(out, "%d", below(generator, INT32_MAX)); break;
    default: text_format(out, "%d", below(generator, letter - '0'));
    }
}

static void write_template(Generator *generator, const char *template)
{
    for (const char *at = template; *at; at++) {
        if (*at == '$')
            write_choice(generator, *++at);
        else
            text_append_bytes(generator->out, at, 1);
    }
}

static void write_program(Text *out, int seed)
{
    Generator generator = {out, (uint64_t)seed << 32, seed};
    write_template(&generator, program_start);
    for (int count = 1 + below(&generator, FUNCTIONS); generator.function < count;
         generator.function++) {
        generator.element = PICK(&generator, types);
        write_template(&generator, function_start);
        write_block(&generator, 3 + below(&generator, 6));
        write_template(&generator, function_end);
    }
    generator.function--;
    write_template(&generator,
                   ONE_OF(&generator, "KERNEL(f$s_$f, global)\n", "KERNEL(f$s_$f, shared)\n"));
    write_template(&generator, "static void run$s(void) { RUN(f$s_$f) "
                               "printf(\"$s %llx %llx\\n\", hash(host), hash(device)); }\n");
}

void generate_batch(Text *out, int first, int count)
{
    text_append(out, file_start);
    for (int seed = first; seed < first + count; seed++)
        write_program(out, seed);
    text_append(out, "int main(void) {\n#ifdef __CUDACC__\n"
                     "cudaMalloc(&out, sizeof device); cudaMalloc(&global, 1024);\n#endif\n");
    for (int seed = first; seed < first + count; seed++)
        text_format(out, "run%d();\n", seed);
    text_append(out, "return 0;\n}\n");
}
