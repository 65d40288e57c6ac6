// Searches a sorted table for keys that are in order or scattered, and counts the digits of the
// keys in an array of each thread's own.
#define ENTRIES (1 << 18)
#define KEYS (1 << 15)

__global__ void fill(unsigned *table)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    table[i] = 3 * i;
}

__global__ void search(const unsigned *table, int *out, unsigned spread)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, low = 0, high = ENTRIES;
    unsigned key = i * spread % (3 * ENTRIES);
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (table[middle] <= key)
            low = middle;
        else
            high = middle;
    }
    out[i] = low;
}

__global__ void commonest_digit(int *out, unsigned spread)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, counts[10] = {}, best = 0;
    for (unsigned key = i * spread; key; key /= 10)
        counts[key % 10]++;
    for (int digit = 1; digit < 10; digit++)
        best = max(best, counts[digit]);
    out[i] = best;
}

int main()
{
    unsigned *table;
    int *out;
    cudaMalloc(&table, ENTRIES * sizeof(unsigned));
    cudaMalloc(&out, KEYS * sizeof(int));
    fill<<<ENTRIES / 256, 256>>>(table);
    search<<<KEYS / 128, 128>>>(table, out, 1);
    search<<<KEYS / 128, 128>>>(table, out, 2654435761u);
    commonest_digit<<<KEYS / 128, 128>>>(out, 2654435761u);
    return cudaDeviceSynchronize();
}
