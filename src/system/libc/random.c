/* The same sequences as glibc's, so that a program prints here what it prints in the lab. */
#include "system/libc/libc.h"

/* rand() is a lagged Fibonacci generator: each word is the sum of those 31 and 3 places back. */
enum { RAND_SHORT_LAG = 3, RAND_DISCARDED = 310, RAND_COST = 40 };

static uint32_t next_rand(Libc *libc)
{
    int oldest = libc->rand_index;
    libc->rand_index = (oldest + 1) % RAND_WORDS;
    uint32_t *word = &libc->rand_words[(oldest + RAND_SHORT_LAG) % RAND_WORDS];
    *word += libc->rand_words[oldest];
    return *word >> 1;
}

/* The first words come from Park and Miller's generator. */
void libc_seed_rand(Libc *libc, uint32_t seed)
{
    int64_t word = seed ? (int32_t)seed : 1;
    for (int i = 0; i < RAND_WORDS; i++) {
        libc->rand_words[i] = (uint32_t)word;
        word = word * 16807 % INT32_MAX;
        word += word < 0 ? INT32_MAX : 0;
    }
    libc->rand_index = 0;
    for (int i = 0; i < RAND_DISCARDED; i++)
        next_rand(libc);
}

void libc_rand(ServiceCall *call)
{
    libc_return(call, next_rand(call->libc));
    libc_spend(call, RAND_COST);
}

void libc_srand(ServiceCall *call)
{
    libc_seed_rand(call->libc, (uint32_t)libc_argument(call, 0));
}

/* Three steps of the generator in the C standard's example, giving 11, 10 and 10 bits. */
void libc_rand_r(ServiceCall *call)
{
    uint32_t state, result = 0;
    if (!service_read(call, libc_argument(call, 0), &state, sizeof state))
        return;
    for (int step = 0; step < 3; step++) {
        state = state * 1103515245 + 12345;
        result = result << 10 ^ (state >> 16 & (step ? 1023 : 2047));
    }
    service_write(call, libc_argument(call, 0), &state, sizeof state);
    libc_return(call, result);
}

/* A linear congruential generator, with the constants that POSIX gives. */
static uint64_t next_rand48(ServiceCall *call)
{
    Libc *libc = call->libc;
    libc->rand48 = (libc->rand48 * UINT64_C(0x5deece66d) + 0xb) & ((UINT64_C(1) << 48) - 1);
    libc_spend(call, RAND_COST);
    return libc->rand48;
}

void libc_srand48(ServiceCall *call)
{
    call->libc->rand48 = (libc_argument(call, 0) & UINT32_MAX) << 16 | 0x330e;
}

void libc_drand48(ServiceCall *call)
{
    libc_return_double(call, (double)next_rand48(call) * 0x1p-48);
}

void libc_lrand48(ServiceCall *call)
{
    libc_return(call, (int64_t)(next_rand48(call) >> 17));
}

void libc_mrand48(ServiceCall *call)
{
    libc_return(call, (int32_t)(uint32_t)(next_rand48(call) >> 16));
}
