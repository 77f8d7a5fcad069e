#define _DEFAULT_SOURCE /* for madvise */
#include "memory.h"

#include <stdlib.h>

#include "game.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

enum { HUGE_PAGE = 1 << 21 };

void *new_vectors(size_t bytes, bool zeroed) {
    /* There is room to align the start, to note the block's address before it, and to read a vector at the end. */
    const size_t alignment = bytes >= 8 * HUGE_PAGE ? HUGE_PAGE : MAX_LANES;
    const size_t padded = bytes + sizeof(void *) + alignment + MAX_LANES;
    char *block = padded < bytes ? NULL : zeroed ? calloc(1, padded) : malloc(padded);
    if (!block) return NULL;
    char *start = block + sizeof(void *);
    start += -(uintptr_t)start & (alignment - 1);
#ifdef MADV_HUGEPAGE
    /* In a large table nearly every look-up lands on another page. */
    if (alignment == HUGE_PAGE) madvise(start, bytes, MADV_HUGEPAGE);
#endif
    ((void **)start)[-1] = block;
    return start;
}

void free_vectors(void *vectors) {
    if (vectors) free(((void **)vectors)[-1]);
}
