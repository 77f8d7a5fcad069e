#define _GNU_SOURCE /* for madvise and pthread_setattr_default_np */
#include "memory.h"

#include <stdlib.h>

#include "game.h"

#ifdef __linux__
#include <sys/mman.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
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

void save_address_space(void) {
#ifdef __GLIBC__
    struct rlimit limit;
    pthread_attr_t thread;
    if (getrlimit(RLIMIT_AS, &limit) || limit.rlim_cur >> 30 >= 16 || pthread_attr_init(&thread)) return;
    mallopt(M_ARENA_MAX, 1 + (int)(limit.rlim_cur >> 29));
    if (limit.rlim_cur >> 30 < 2 && !pthread_attr_setstacksize(&thread, 1 << 20)) pthread_setattr_default_np(&thread);
    pthread_attr_destroy(&thread);
#endif
}
