#ifdef __x86_64__
#define LANES 32
#include "loops.inc"

const Kernel avx2_kernel = {"avx2", runs_here, &PEG_OPERATIONS, &GENERAL_OPERATIONS};
#endif
