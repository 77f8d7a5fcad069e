/* Memory that suits any vector. Windows has no aligned_alloc. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* NULL if memory runs out. A large zeroed block costs nothing until it is touched. */
void *new_vectors(size_t bytes, bool zeroed);
void free_vectors(void *vectors);

/* glibc reserves 72 MiB for each thread, which under a tight `ulimit -v` leaves none for the work. */
void save_address_space(void);
