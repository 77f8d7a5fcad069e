#define _GNU_SOURCE /* for madvise and pthread_setattr_default_np */
#include "memory.h"

#include "game.h"

#ifdef __linux__
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#endif

enum { HUGE_PAGE = 1 << 21 };

/* It lies just before the vectors. */
typedef struct {
    void *start;
    size_t mapped; /* its length, or 0 if it is from malloc */
} Block;

static Block new_block(size_t bytes, bool zeroed) {
#ifdef __linux__
    /* malloc would keep a large block once it is freed, for that thread alone. */
    if (bytes >= HUGE_PAGE) {
        void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (start == MAP_FAILED) return (Block){0};
        /* In a large table nearly every look-up lands on another page. */
        if (bytes >= 8 * HUGE_PAGE) madvise(start, bytes, MADV_HUGEPAGE);
        return (Block){start, bytes};
    }
#endif
    return (Block){zeroed ? calloc(1, bytes) : malloc(bytes), 0};
}

void *new_vectors(size_t bytes, bool zeroed) {
    /* There is room for the Block, to align the start, and to read a vector at the end. */
    const size_t padded = bytes + sizeof(Block) + 2 * MAX_LANES;
    const Block block = padded < bytes ? (Block){0} : new_block(padded, zeroed);
    if (!block.start) return NULL;
    char *vectors = (char *)block.start + sizeof block;
    vectors += -(uintptr_t)vectors & (MAX_LANES - 1);
    ((Block *)vectors)[-1] = block;
    return vectors;
}

void free_vectors(void *vectors) {
    const Block block = vectors ? ((Block *)vectors)[-1] : (Block){0};
    if (!block.mapped) free(block.start);
#ifdef __linux__
    if (block.mapped) munmap(block.start, block.mapped);
#endif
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
