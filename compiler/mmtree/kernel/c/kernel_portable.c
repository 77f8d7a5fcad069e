#define LANES 16
#include "loops.inc"

const Kernel portable_kernel = {"portable", runs_here, &PEG_OPERATIONS, &GENERAL_OPERATIONS};
