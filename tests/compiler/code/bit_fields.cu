// Another thread may be writing the member that shares the bit-field's int.
struct Mixed { int flags : 4; char after; };

// kernel set_flags
// has st.global.u8
// lacks st.global.s32
// lacks st.global.u32
__global__ void set_flags(Mixed *mixed) { mixed->flags = 3; }
