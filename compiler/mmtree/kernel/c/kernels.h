/* The kernel, as it is compiled for each width of vector. */
#pragma once

#include "core/operations.h"

typedef struct {
    const char *name;
    bool (*runs_here)(void);
    const Operations *pegs;    /* for black and white pegs, over all codes */
    const Operations *general; /* for any feedback rule, and for lists */
} Kernel;

extern const Kernel avx512_kernel, avx2_kernel, portable_kernel, scalar_kernel;
