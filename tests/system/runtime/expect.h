#define EXPECT(condition) ((condition) ? 0 : printf("FAILED on line %d: %s\n", __LINE__, #condition))
#define OK(call) EXPECT((call) == cudaSuccess)
/* The call returns the error and leaves it as the last one. */
#define REFUSED(call, error) EXPECT((call) == (error) && cudaGetLastError() == (error))
