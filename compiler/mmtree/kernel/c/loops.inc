/* Every loop that runs on vectors, and the two tables of operations. Each kernel_*.c compiles this for its LANES. */
#include "general/evaluation.inc"
#include "pegs/bounding.inc"
#include "pegs/listing.inc"
#include "pegs/scan.inc"

static const Operations PEG_OPERATIONS = {
    .lanes = LANES,
    .scratch_bytes = peg_scratch_bytes,
    .score = score_pegs,
    .count_parts = count_peg_parts,
    .evaluate_guesses = evaluate_peg_guesses,
    .evaluate_all = scan,
    .perfect_secret = perfect_peg_secret,
    .refute_guess = refute_guess,
    .list_guesses = list_guesses,
    .free_index = free_index,
};

static const Operations GENERAL_OPERATIONS = {
    .lanes = LANES,
    .scratch_bytes = general_scratch_bytes,
    .score = score_set,
    .count_parts = count_parts,
    .evaluate_guesses = evaluate_guesses,
    .evaluate_all = evaluate_all,
    .perfect_secret = perfect_general_secret,
    .hash_allowed = hash_hints,
};
