// A bit-field and the member beside it are separate places, which two threads may write at once.
struct Narrow { char before; int field : 16; char after; };
struct Wide { char before; long field : 41; short after; };
struct Small { long field : 5; char after; };

__global__ void set(Narrow *narrow, Wide *wide, Small *small) {
    if (threadIdx.x == 0) {
        narrow->field = -12345;
        wide->field = -0x123456789a;
        small->field = -3;
        assert(narrow->field == -12345 && wide->field == -0x123456789a && small->field == -3);
    } else {
        narrow->before = wide->before = 1;
        narrow->after = wide->after = small->after = 2;
    }
}

__managed__ Narrow narrow;
__managed__ Wide wide;
__managed__ Small small;

int main() {
    set<<<1, 2>>>(&narrow, &wide, &small);
    cudaDeviceSynchronize();
    assert(narrow.before == 1 && narrow.field == -12345 && narrow.after == 2);
    assert(wide.before == 1 && wide.field == -0x123456789a && wide.after == 2);
    assert(small.field == -3 && small.after == 2);
}
