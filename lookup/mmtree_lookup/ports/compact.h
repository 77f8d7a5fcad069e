/* The reader of a compact tree. An export puts the start of mmtree.h above it, and the game's rules, which are
 * constants to keep it small.
 *
 * Most of a tree's guesses can be worked out. The cursor keeps a shortlist of the first few secrets that fit, and the
 * default guess is the one of them that splits it into the most parts. So a compact tree stores only the other guesses,
 * and the nodes on the way to them. It is two bytes, then in bits, each byte's highest first, a code for each secret
 * of a list, if the game has one, and branches with one slot, the first guess's:
 *
 *     code      the index of each peg's symbol
 *     slot      0, for default guesses from here on; or 1, a guess, and its branches
 *     guess     0 and its rank among the secrets that fit; or 1 and a code
 *     branches  0, if none is stored; or 1 and a slot for each reply but the win, by rising index
 */

/* The first bytes. */
enum { MMTREE_SHORTLIST_LENGTH_, MMTREE_RANK_BITS_, MMTREE_BITS_ };
/* A turn in the cursor's history. While it has no reply, its common is MMTREE_NO_REPLY_. */
enum { MMTREE_BLACK_AT_ = MMTREE_CODE_BYTES_, MMTREE_COMMON_AT_, MMTREE_TURN_BYTES_, MMTREE_NO_REPLY_ = 255 };

/* A place in the bits. */
typedef struct {
    size_t offset;
    uint8_t bit; /* the next to read in the byte at that offset, as a mask; 0 once the tree stores no more */
} mmtree_place_;

/* One game; its fields are private. A copy of it is a second game from the same turn, or a way to undo. */
struct mmtree_cursor {
    mmtree_address_ bytes;
    mmtree_place_ place;
    uint8_t turns;  /* how many guesses the history has */
    uint8_t listed; /* how many secrets are on the shortlist */
    mmtree_number_ shortlist[MMTREE_MAX_SHORTLIST_];
    /* The guess to play, then the earlier ones, latest first. A reply's pair follows each, from its string's end on. */
    char history[MMTREE_MAX_TURNS_ * MMTREE_TURN_BYTES_];
};

/* With the export's macros, this is what mmtree_hints.h needs to know of a game. */
#define MMTREE_IS_OPEN_(game) ((game)->bytes != 0)

static inline char mmtree_symbol_byte_(const mmtree_cursor *game, size_t index, uint8_t byte)
{
    static const uint8_t symbols[] MMTREE_FLASH_ = {MMTREE_SYMBOLS_};
    (void)game;
    return (char)MMTREE_READ_FLASH_(symbols + index * (MMTREE_UTF8_ ? 4 : 1) + byte);
}

static inline void mmtree_spell_listed_(const mmtree_cursor *game, mmtree_number_ secret, char *code);
static inline mmtree_result mmtree_start(mmtree_cursor *game);

/* What to play now. The string is in UTF-8, and lives in the cursor. It is empty after a win. */
static inline const char *mmtree_guess(const mmtree_cursor *game)
{
    return game->history;
}

#include "mmtree_hints.h"

/* The next bits as a number, of which it keeps the lowest. */
static inline mmtree_field_ mmtree_read_(const mmtree_cursor *game, mmtree_place_ *place, mmtree_field_ width)
{
    mmtree_field_ number = 0;
    while (width--) {
        number = (mmtree_field_)(number << 1);
        if (MMTREE_BYTE_(game, place->offset) & place->bit)
            number++;
        if (place->bit == 1)
            place->offset++;
        place->bit = (uint8_t)(place->bit >> 1 | place->bit << 7);
    }
    return number;
}

static inline void mmtree_read_code_(const mmtree_cursor *game, mmtree_place_ *place, char *code)
{
    for (uint8_t peg = MMTREE_PEGS_OF_(game); peg; peg--)
        code = mmtree_put_(game, mmtree_read_(game, place, MMTREE_SYMBOL_BITS_), code);
}

/* Where a secret of the list begins. The tree follows the last. */
static inline mmtree_place_ mmtree_place_of_(mmtree_number_ secret)
{
    uint32_t bits = (uint32_t)secret * MMTREE_CODE_BITS_;
    mmtree_place_ place = {MMTREE_BITS_ + (size_t)(bits / 8), (uint8_t)(0x80 >> bits % 8)};
    return place;
}

static inline void mmtree_spell_listed_(const mmtree_cursor *game, mmtree_number_ secret, char *code)
{
    mmtree_place_ place = mmtree_place_of_(secret);
    mmtree_read_code_(game, &place, code);
}

/* As mmtree_fits_ and mmtree_next_, for the cursor's own history. */
static inline uint8_t mmtree_fits_own_(const mmtree_cursor *game, mmtree_search_ *search)
{
    const char *guess = game->history;
    for (uint8_t left = game->turns; left; left--, guess += MMTREE_TURN_BYTES_) {
        uint8_t black = (uint8_t)guess[MMTREE_BLACK_AT_], common = (uint8_t)guess[MMTREE_COMMON_AT_];
        if (common != MMTREE_NO_REPLY_ && !mmtree_could_give_(game, search, guess, black, common))
            return 0;
    }
    return 1;
}

static inline uint8_t mmtree_next_own_(const mmtree_cursor *game, mmtree_search_ *search)
{
    for (uint8_t fits = 0; mmtree_step_(game, search, fits);)
        if ((fits = mmtree_fits_own_(game, search)) != 0 && !search->lacks)
            return 1;
    return 0;
}

/* Strike from the shortlist the secrets that no longer fit, and top it up with later ones, so that a game passes over
 * the codes once. A small game just takes the search to the first that fits, in less code. If none does, it gives 0 and
 * changes nothing. */
static inline uint8_t mmtree_sift_(mmtree_cursor *game, mmtree_search_ *search)
{
    uint8_t length = MMTREE_BYTE_(game, MMTREE_SHORTLIST_LENGTH_), old = game->listed, listed = 0;
    mmtree_begin_(game, search);
    if (MMTREE_MAX_SHORTLIST_ == 1)
        return mmtree_next_own_(game, search);
    for (uint8_t place = 0; place < old; place++) {
        mmtree_seek_(game, search, game->shortlist[place]);
        if (mmtree_fits_own_(game, search))
            game->shortlist[listed++] = game->shortlist[place];
    }
    /* A shortlist that was not full held every secret. */
    while (listed < length && (!old || old == length) && mmtree_next_own_(game, search))
        game->shortlist[listed++] = mmtree_tell_(game, search);
    if (listed)
        game->listed = listed;
    return listed;
}

/* From a guess, read on to the slot of a reply, past as many as its index and all that they hold. */
static inline void mmtree_branch_(mmtree_cursor *game, mmtree_slot_count_ left)
{
    mmtree_place_ *place = &game->place;
    mmtree_field_ code_bits = MMTREE_CODE_BITS_;
    if (!mmtree_read_(game, place, 1))
        place->bit = 0;
    for (; left; left--)
        if (mmtree_read_(game, place, 1)) {
            mmtree_read_(game, place, mmtree_read_(game, place, 1) ? code_bits : MMTREE_BYTE_(game, MMTREE_RANK_BITS_));
            if (mmtree_read_(game, place, 1))
                left = (mmtree_slot_count_)(left + MMTREE_WIN_INDEX_);
        }
}

/* Move on by a reply's pair, or with no turns to the first guess. The search is the caller's, so that a compiler can
 * give it the same RAM as the program's other searches. */
static inline mmtree_result mmtree_play_(mmtree_cursor *game, mmtree_search_ *search, int pair)
{
    mmtree_place_ *place = &game->place;
    char *guess = game->history;
    if (!game->bytes)
        return MMTREE_BAD_TREE;
    if (pair < 0 || (game->turns && !*guess))
        return MMTREE_IMPOSSIBLE;
    guess[MMTREE_BLACK_AT_] = (char)(pair >> 8);
    guess[MMTREE_COMMON_AT_] = (char)pair;
    mmtree_slot_count_ index = (mmtree_slot_count_)mmtree_index_(MMTREE_RULE_OF_(game), MMTREE_PEGS_OF_(game), pair);
    uint8_t is_possible = mmtree_sift_(game, search);
    for (size_t byte = sizeof game->history; is_possible && byte-- > MMTREE_TURN_BYTES_;)
        guess[byte] = guess[byte - MMTREE_TURN_BYTES_];
    guess[MMTREE_BLACK_AT_] = '\0';
    guess[MMTREE_COMMON_AT_] = (char)MMTREE_NO_REPLY_;
    if (!is_possible)
        return MMTREE_IMPOSSIBLE;
    if (index == MMTREE_WIN_INDEX_) {
        *guess = '\0';
        return MMTREE_WIN;
    }

    game->turns++;
    mmtree_branch_(game, index);
    if (!mmtree_read_(game, place, 1)) {
        place->bit = 0;
        if (MMTREE_MAX_SHORTLIST_ > 1)
            mmtree_most_parts_(game, search, game->shortlist, game->listed, guess);
    } else if (mmtree_read_(game, place, 1)) {
        mmtree_read_code_(game, place, search->code);
    } else {
        uint8_t rank = (uint8_t)mmtree_read_(game, place, MMTREE_BYTE_(game, MMTREE_RANK_BITS_));
        uint8_t known = MMTREE_MAX_SHORTLIST_ == 1 ? 0 : rank < game->listed ? rank : (uint8_t)(game->listed - 1);
        if (MMTREE_MAX_SHORTLIST_ > 1)
            mmtree_seek_(game, search, game->shortlist[known]);
        for (; rank > known; rank--)
            mmtree_next_own_(game, search);
    }
    mmtree_copy_(guess, search->code);
    return MMTREE_GUESS;
}

/* Go back to the first guess. Gives MMTREE_GUESS, or MMTREE_BAD_TREE for a zeroed cursor, never opened. */
static inline mmtree_result mmtree_start(mmtree_cursor *game)
{
    mmtree_search_ search;
    game->place = mmtree_place_of_(MMTREE_LISTED_OF_(game));
    game->turns = game->listed = 0;
    return mmtree_play_(game, &search, 0);
}

static inline mmtree_result mmtree_reply_(mmtree_cursor *game, int black, int white, const char *marks)
{
    mmtree_search_ search;
    return mmtree_play_(game, &search, mmtree_pair_(MMTREE_RULE_OF_(game), MMTREE_PEGS_OF_(game), black, white, marks));
}

/* How many secrets fit the replies so far: 1 after a win. It counts them one by one. */
static inline uint32_t mmtree_remaining(const mmtree_cursor *game)
{
    mmtree_search_ search;
    uint32_t count = 0;
    if (!*mmtree_guess(game))
        return MMTREE_IS_OPEN_(game);
    if (MMTREE_MAX_SHORTLIST_ > 1 && game->listed < MMTREE_BYTE_(game, MMTREE_SHORTLIST_LENGTH_))
        return game->listed;
    for (mmtree_begin_(game, &search); mmtree_next_own_(game, &search);)
        count++;
    return count;
}
