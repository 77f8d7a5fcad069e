#define LANES 1
#include "loops.inc"

const Kernel scalar_kernel = {"scalar", runs_here, &PEG_OPERATIONS, &GENERAL_OPERATIONS};
