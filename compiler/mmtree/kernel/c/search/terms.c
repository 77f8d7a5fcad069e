#include "terms.h"

#include <stdlib.h>

bool start_search(Search *search, uint32_t secrets) {
    Work *work = search->work;
    complete_measure(work->game, &search->floor), complete_measure(work->game, &search->estimate);
    return (search->largest = size_measure(work, secrets, true));
}

void end_search(Search *search) { free(search->largest); }
