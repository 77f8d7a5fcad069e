/* The reader of a compact tree. C99 or C++, with no allocation and no libc calls. Names that end in an underscore are
 * private. An export puts the start of mmtree.h above it, and the game's rules, which are constants to keep it small.
 *
 * Most of a tree's guesses can be worked out. The cursor keeps a shortlist of the first few secrets that fit, and the
 * default guess is the one of them that splits it into the most parts. So a compact tree stores only the other guesses,
 * and the nodes on the way to them. It is two bytes, and then one slot in bits, each byte's highest first:
 *
 *     slot      0, for default guesses from here on; or 1, a guess, and its branches
 *     guess     0 and its rank among the secrets that fit; or 1 and the index of each peg's symbol
 *     branches  0, if none is stored; or 1 and a slot for each reply but the win, by black + white, then by black
 */

/* The first bytes. */
enum { MMTREE_SHORTLIST_LENGTH_, MMTREE_RANK_BITS_, MMTREE_ROOT_ };

static const char mmtree_symbols_[] MMTREE_FLASH_ = MMTREE_SYMBOLS_;

#if MMTREE_PEGS_ > 8
typedef uint16_t mmtree_peg_set_;
#else
typedef uint8_t mmtree_peg_set_;
#endif

/* Room for any code, as a string. */
typedef char mmtree_code[MMTREE_PEGS_ + 1];

/* A guess and its reply. Only wordle has marks, so here they are empty. */
typedef struct {
    mmtree_code guess;
    int8_t black, white;
    char marks[1];
} mmtree_turn;

/* One game; its fields are private. A copy of it is a second game from the same turn, or a way to undo. */
typedef struct {
    mmtree_address_ bytes;
    size_t offset;
    uint8_t bit;    /* the next to read in the byte at that offset, as a mask; 0 once the tree stores no more */
    uint8_t turns;  /* how many have had their reply */
    uint8_t listed; /* how many secrets are on the shortlist */
    mmtree_code shortlist[MMTREE_MAX_SHORTLIST_];
    /* The guess to play, then the earlier ones. A reply is 16 * black + common + 1, in place of the string's end. */
    mmtree_code history[MMTREE_MAX_TURNS_];
} mmtree_cursor;

/* A letter's two cases differ in one bit. Two symbols never differ in that bit alone. */
#define MMTREE_SAME_(symbol, other) (!(uint8_t)(((symbol) ^ (other)) & ~MMTREE_CASE_BIT_))

static inline void mmtree_copy_(char *to, const char *code)
{
    while ((*to++ = *code++) != '\0') {}
}

/* These two score a guess against a code, or against its first pegs. */
static inline uint8_t mmtree_black_(const char *guess, const char *code)
{
    uint8_t black = 0;
    for (char symbol; (symbol = *code++) != '\0';)
        if (MMTREE_SAME_(*guess++, symbol))
            black++;
    return black;
}

/* Common is black + white. Each symbol of the code takes a peg of the guess that no other has taken. */
static inline uint8_t mmtree_common_(const char *guess, const char *code)
{
    uint8_t common = 0;
    mmtree_peg_set_ taken = 0;
    for (char symbol; (symbol = *code++) != '\0';) {
        const char *ours = guess;
        for (mmtree_peg_set_ peg = 1 << (MMTREE_PEGS_ - 1); peg; peg = (mmtree_peg_set_)(peg >> 1))
            if (MMTREE_SAME_(*ours++, symbol) && !(taken & peg)) {
                taken |= peg;
                common++;
                break;
            }
    }
    return common;
}

/* Whether a code that lacks so many pegs could still give a reply. */
static inline uint8_t mmtree_could_give_(const char *code, uint8_t lacks, const char *guess, int black, int common)
{
    return (uint8_t)(black - mmtree_black_(guess, code)) <= lacks &&
           (uint8_t)(common - mmtree_common_(guess, code)) <= lacks;
}

/* The same, for every reply so far. */
static inline uint8_t mmtree_fits_(const mmtree_cursor *game, const char *code, uint8_t lacks)
{
    const mmtree_code *guess = game->history;
    for (uint8_t left = (uint8_t)(game->turns + 1); left; left--, guess++) {
        uint8_t reply = (uint8_t)(*guess)[MMTREE_PEGS_];
        if (reply-- && !mmtree_could_give_(code, lacks, *guess, reply >> 4, reply & 15))
            return 0;
    }
    return 1;
}

/* Where a symbol is among the game's, or their end. */
static inline const char *mmtree_find_(char symbol)
{
    const char *place = mmtree_symbols_;
    for (char each; (each = (char)MMTREE_READ_FLASH_(place)) != '\0' && !MMTREE_SAME_(each, symbol);)
        place++;
    return place;
}

/* Secrets are searched in order, and grow a peg at a time, so a start that cannot fit rules out all its endings.
 * This adds a peg to a start that fits, and otherwise moves on to the next. Gives the new length: 0 after the last. */
static inline uint8_t mmtree_step_(char *code, uint8_t length, uint8_t fits)
{
    for (length = (uint8_t)(length + fits); length;) {
        char *peg = code + length - 1;
        *peg = (char)MMTREE_READ_FLASH_(*peg ? mmtree_find_(*peg) + 1 : mmtree_symbols_);
        peg[1] = '\0';
        const char *first_use = MMTREE_NO_REPEATS_ ? code : peg;
        while (*first_use != *peg)
            first_use++;
        if (!*peg)
            length--;
        else if (first_use == peg && !(MMTREE_NO_LEADING_ZERO_ && *code == '0'))
            break;
    }
    return length;
}

/* Turn a secret into the next that fits, or an empty code into the first. Gives 0 if there is none. */
static inline uint8_t mmtree_next_(const mmtree_cursor *game, char *code)
{
    uint8_t fits = !*code, length = fits ? 0 : MMTREE_PEGS_;
    while ((length = mmtree_step_(code, length, fits)) != 0)
        if ((fits = mmtree_fits_(game, code, (uint8_t)(MMTREE_PEGS_ - length))) != 0 && length == MMTREE_PEGS_)
            break;
    return length;
}

/* Strike from the shortlist the secrets that no longer fit, and top it up with later ones, so that a game passes over
 * the codes once. A small game just starts again, in less code. If no secret fits, it gives 0 and changes nothing. */
static inline uint8_t mmtree_sift_(mmtree_cursor *game)
{
    uint8_t length = MMTREE_MAX_SHORTLIST_ > 1 ? MMTREE_BYTE_(game, MMTREE_SHORTLIST_LENGTH_) : 1;
    uint8_t old = MMTREE_MAX_SHORTLIST_ > 1 ? game->listed : 0, listed = 0;
    mmtree_code code;
    code[0] = '\0';
    for (uint8_t place = 0; place < old; place++) {
        mmtree_copy_(code, game->shortlist[place]);
        if (mmtree_fits_(game, code, 0))
            mmtree_copy_(game->shortlist[listed++], code);
    }
    /* A shortlist that was not full held every secret. */
    while (listed < length && (!old || old == length) && mmtree_next_(game, code))
        mmtree_copy_(game->shortlist[listed++], code);
    if (listed)
        game->listed = listed;
    return listed;
}

/* The first secret on the shortlist of those that split it into the most parts. */
static inline const char *mmtree_default_guess_(const mmtree_cursor *game)
{
    const char *best = game->shortlist[0];
    uint8_t most = 0, replies[MMTREE_MAX_SHORTLIST_];
    for (uint8_t guess = 0; guess < game->listed; guess++) {
        uint8_t parts = 0;
        for (uint8_t secret = 0; secret < game->listed; secret++) {
            const char *ours = game->shortlist[guess], *theirs = game->shortlist[secret];
            uint8_t part = 0, reply = (uint8_t)(mmtree_black_(ours, theirs) << 4 | mmtree_common_(ours, theirs));
            for (replies[parts] = reply; replies[part] != reply;)
                part++;
            if (part == parts)
                parts++;
        }
        if (parts > most) {
            most = parts;
            best = game->shortlist[guess];
        }
    }
    return best;
}

/* The next bits as a number, of which it keeps the lowest eight. */
static inline uint8_t mmtree_read_(mmtree_cursor *game, uint8_t width)
{
    uint8_t number = 0;
    while (width--) {
        number = (uint8_t)(number << 1);
        if (MMTREE_BYTE_(game, game->offset) & game->bit)
            number++;
        if (game->bit == 1)
            game->offset++;
        game->bit = (uint8_t)(game->bit >> 1 | game->bit << 7);
    }
    return number;
}

/* From a guess, read on to the slot of a reply to it. */
static inline void mmtree_branch_(mmtree_cursor *game, uint8_t black, uint8_t common)
{
    uint16_t slots = black;
    while (common)
        slots = (uint16_t)(slots + common--);
    if (!mmtree_read_(game, 1))
        game->bit = 0;
    for (; slots; slots--)
        if (mmtree_read_(game, 1)) {
            uint8_t is_spelled = mmtree_read_(game, 1);
            mmtree_read_(game, is_spelled ? MMTREE_PEGS_ * MMTREE_SYMBOL_BITS_ : MMTREE_BYTE_(game, MMTREE_RANK_BITS_));
            if (mmtree_read_(game, 1))
                slots = (uint16_t)(slots + MMTREE_PEGS_ * (MMTREE_PEGS_ + 3) / 2);
        }
}

/* Play the guess of the next slot. */
static inline mmtree_result mmtree_play_(mmtree_cursor *game)
{
    char *guess = game->history[0];
    /* This also strikes out the last reply. */
    mmtree_copy_(guess, game->shortlist[0]);
    if (!mmtree_read_(game, 1)) {
        game->bit = 0;
        if (MMTREE_MAX_SHORTLIST_ > 1)
            mmtree_copy_(guess, mmtree_default_guess_(game));
    } else if (mmtree_read_(game, 1)) {
        for (; *guess; guess++)
            *guess = (char)MMTREE_READ_FLASH_(mmtree_symbols_ + mmtree_read_(game, MMTREE_SYMBOL_BITS_));
    } else {
        for (uint8_t rank = mmtree_read_(game, MMTREE_BYTE_(game, MMTREE_RANK_BITS_)); rank; rank--)
            mmtree_next_(game, guess);
    }
    return MMTREE_GUESS;
}

/* Go back to the first guess. Gives MMTREE_GUESS, or MMTREE_BAD_TREE for a zeroed cursor, never opened. */
static inline mmtree_result mmtree_start(mmtree_cursor *game)
{
    if (!game->bytes)
        return MMTREE_BAD_TREE;
    game->offset = MMTREE_ROOT_;
    game->bit = 0x80;
    game->turns = game->listed = 0;
    game->history[0][MMTREE_PEGS_] = '\0';
    mmtree_sift_(game);
    return mmtree_play_(game);
}

static inline mmtree_result mmtree_open_(mmtree_cursor *game, mmtree_address_ bytes)
{
    game->bytes = bytes;
    return mmtree_start(game);
}

/* What to play now. The string lives in the cursor, and is empty after a win. */
static inline const char *mmtree_guess(const mmtree_cursor *game)
{
    return game->history[0];
}

/* Move on by the reply to the guess. Any two numbers are safe. */
static inline mmtree_result mmtree_reply(mmtree_cursor *game, int black, int white)
{
    char *guess = game->history[0];
    uint8_t common = (uint8_t)((unsigned)black + (unsigned)white);
    if (!*guess || (unsigned)(black | white) > 15 || common > MMTREE_PEGS_)
        return game->bytes ? MMTREE_IMPOSSIBLE : MMTREE_BAD_TREE;
    guess[MMTREE_PEGS_] = (char)(16 * black + common + 1);
    if (!mmtree_sift_(game)) {
        guess[MMTREE_PEGS_] = '\0';
        return MMTREE_IMPOSSIBLE;
    }
    if ((uint8_t)black == MMTREE_PEGS_) {
        *guess = '\0';
        return MMTREE_WIN;
    }
    char *earlier = game->history[++game->turns];
    for (uint8_t byte = 0; byte <= MMTREE_PEGS_; byte++)
        earlier[byte] = guess[byte];
    mmtree_branch_(game, (uint8_t)black, common);
    return mmtree_play_(game);
}

/* How many secrets fit the replies so far: 1 after a win. It counts them one by one. */
static inline uint32_t mmtree_remaining(const mmtree_cursor *game)
{
    uint32_t remaining = game->listed;
    if (*mmtree_guess(game) && game->listed == MMTREE_BYTE_(game, MMTREE_SHORTLIST_LENGTH_)) {
        mmtree_code code;
        for (mmtree_copy_(code, game->shortlist[game->listed - 1]); mmtree_next_(game, code);)
            remaining++;
    }
    return remaining;
}

/* Whether text has the length and the symbols of a code, in either case. */
static inline uint8_t mmtree_is_code_(const char *text)
{
    for (uint8_t peg = MMTREE_PEGS_; peg; peg--, text++)
        if ((MMTREE_CASE_BIT_ && (*text < '0' || *text > 'z')) || !MMTREE_READ_FLASH_(mmtree_find_(*text)))
            return 0;
    return !*text;
}

/* The guess with the reply that it earns against the secret. If either is not a code of the game's length and symbols,
 * the guess is empty and both counts are -1. */
static inline mmtree_turn mmtree_score(const mmtree_cursor *game, const char *guess, const char *secret)
{
    mmtree_turn turn;
    (void)game;
    turn.guess[0] = turn.marks[0] = '\0';
    turn.black = turn.white = -1;
    if (mmtree_is_code_(guess) && mmtree_is_code_(secret)) {
        for (uint8_t peg = 0; peg <= MMTREE_PEGS_; peg++)
            turn.guess[peg] = guess[peg];
        turn.black = (int8_t)mmtree_black_(guess, secret);
        turn.white = (int8_t)(mmtree_common_(guess, secret) - turn.black);
    }
    return turn;
}

/* Write the first secret that fits so many turns of any history. Gives MMTREE_GUESS, or leaves the secret empty and
 * gives MMTREE_IMPOSSIBLE. No secret fits a turn whose guess is not a code of the game. */
static inline mmtree_result mmtree_first_secret(const mmtree_cursor *game, const mmtree_turn *history, size_t turns,
                                                mmtree_code secret)
{
    (void)game;
    secret[0] = '\0';
    for (size_t turn = 0; turn < turns; turn++)
        if (!mmtree_is_code_(history[turn].guess))
            return MMTREE_IMPOSSIBLE;
    for (uint8_t length = 0, fits = 1; (length = mmtree_step_(secret, length, fits)) != 0;) {
        uint8_t lacks = (uint8_t)(MMTREE_PEGS_ - length);
        const mmtree_turn *turn = history;
        fits = 1;
        for (size_t left = turns; fits && left; left--, turn++)
            fits = mmtree_could_give_(secret, lacks, turn->guess, turn->black, turn->black + turn->white);
        if (fits && !lacks)
            return MMTREE_GUESS;
    }
    return MMTREE_IMPOSSIBLE;
}
