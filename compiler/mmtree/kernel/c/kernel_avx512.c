#ifdef __x86_64__
#define LANES 64
#include "loops.inc"

const Kernel avx512_kernel = {"avx512", runs_here, &PEG_OPERATIONS, &GENERAL_OPERATIONS};
#endif
