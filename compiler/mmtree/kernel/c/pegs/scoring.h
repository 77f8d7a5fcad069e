/* Black and white pegs, one pair of codes at a time. */
#pragma once

#include "core/game.h"

void score_pegs(const Game *game, uint32_t guess, Set set, uint16_t *replies);
const Code *perfect_peg_secret(const Game *game, Set set);

/* Before any guess, only the shape counts: 1111, 1112, 1122, 1123 and 1234. There are at most MAX_SHAPES. */
enum { MAX_SHAPES = 30 };
Set list_openings(const Game *game, Code *openings);
