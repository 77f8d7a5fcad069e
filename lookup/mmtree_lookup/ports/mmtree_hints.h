/* Scoring, and a secret that fits any history. Include it after mmtree.h or mmtree2.h. It allocates nothing.
 *
 *     mmtree_turn history[1];
 *     mmtree_code secret;
 *     history[0] = mmtree_score(&game, "1356", "3632");    // .black is 0, and .white is 2
 *     mmtree_first_secret(&game, history, 1, secret);      // MMTREE_GUESS, and the secret is "2113"
 *
 * The cursor only names the game: these functions work at any turn of it, and do not move it.
 */
#ifndef MMTREE_HINTS_H
#define MMTREE_HINTS_H

/* Room for any code, as a string. */
typedef char mmtree_code[sizeof((mmtree_cursor *)0)->guess];

/* A guess and its reply. Under black-only, white is 0. Only wordle has marks, and then the counts are not read. */
typedef struct {
    mmtree_code guess;
    int8_t black, white;
    char marks[8];
} mmtree_turn;

/* Each version of the format says in its own way what the symbols, the secrets and the feedback rule are. */
#ifdef MMTREE_2_H
typedef uint32_t mmtree_peg_;
enum { MMTREE_MOST_PEGS_ = MMTREE_MAX_CODE_BYTES < 32 ? MMTREE_MAX_CODE_BYTES : 32 };
#define MMTREE_BY_VERSION_(game, one, two) (mmtree_is_2_(game) ? (two) : (one))
#else
typedef uint8_t mmtree_peg_;
enum { MMTREE_MOST_PEGS_ = MMTREE_MAX_PEGS };
enum { MMTREE_BLACK_WHITE_, MMTREE_BLACK_ONLY_, MMTREE_EACH_PEG_, MMTREE_WORDLE_ };
#define MMTREE_BY_VERSION_(game, one, two) (one)
#endif

enum { MMTREE_FLAGS_ = 14, MMTREE_NO_REPEATS_ = 1, MMTREE_NO_LEADING_ZERO_ = 4 };

static inline uint32_t mmtree_upper_(uint32_t symbol)
{
    return symbol >= 'a' && symbol <= 'z' ? symbol - ('a' - 'A') : symbol;
}

/* Split a code into the bytes of its symbols, with ASCII in upper case. Gives whether it has the game's length. */
static inline int mmtree_split_(const mmtree_cursor *game, const char *code, mmtree_peg_ *pegs)
{
    for (uint8_t peg = 0; peg < game->header[MMTREE_PEGS_]; peg++) {
        if (!*code)
            return 0;
        uint32_t symbol = mmtree_upper_((uint8_t)*code++);
        for (uint8_t shift = 8; shift < 8 * sizeof *pegs && (*code & 0xc0) == 0x80; shift = (uint8_t)(shift + 8))
            symbol |= (uint32_t)(uint8_t)*code++ << shift;
        pegs[peg] = (mmtree_peg_)symbol;
    }
    return !*code;
}

static inline int mmtree_is_symbol_(mmtree_cursor *game, uint32_t peg)
{
    size_t symbols = MMTREE_BY_VERSION_(game, game->header[MMTREE_SYMBOL_COUNT_],
                                        mmtree_read_size_(game, MMTREE_SYMBOL_COUNT_2_));
    size_t first = MMTREE_BY_VERSION_(game, (size_t)MMTREE_SYMBOLS_, mmtree_symbol_place_(game, 0));
    uint8_t width = (uint8_t)MMTREE_BY_VERSION_(game, 1, MMTREE_SYMBOL_WIDTH_);
    for (size_t symbol = 0; symbol < symbols; symbol++)
        if (peg == mmtree_upper_(mmtree_read_(game, first + symbol * width, width)))
            return 1;
    return 0;
}

/* As mmtree_split_, but it also checks each symbol. */
static inline int mmtree_read_code_(mmtree_cursor *game, const char *code, mmtree_peg_ *pegs)
{
    if (!game->end || !mmtree_split_(game, code, pegs))
        return 0;
    for (uint8_t peg = 0; peg < game->header[MMTREE_PEGS_]; peg++)
        if (!mmtree_is_symbol_(game, pegs[peg]))
            return 0;
    /* In Turkish, the capital of i is not I but a dotted one, which is C4 B0 in UTF-8. Such a code needs capitals. */
    for (; MMTREE_BY_VERSION_(game, 0, *code); code++)
        if (*code == 'i' && mmtree_is_symbol_(game, 0xb0c4))
            return 0;
    return 1;
}

static inline uint8_t mmtree_rule_(const mmtree_cursor *game)
{
    (void)game;
    return (uint8_t)MMTREE_BY_VERSION_(game, (uint8_t)MMTREE_BLACK_WHITE_, game->header[MMTREE_RULE_]);
}

/* Fill in the reply of a turn. */
static inline void mmtree_mark_(const mmtree_cursor *game, const mmtree_peg_ *guess, const mmtree_peg_ *secret,
                                mmtree_turn *turn)
{
    uint8_t pegs = game->header[MMTREE_PEGS_], rule = mmtree_rule_(game);
    uint8_t black = 0, white = 0, marks = 0;
    for (uint8_t peg = 0; peg < pegs; peg++) {
        /* The secret's copies of this symbol, those of them not matched in place, and the earlier pegs that want one. */
        uint8_t copies = 0, unmatched = 0, earlier = 0;
        for (uint8_t other = 0; other < pegs; other++) {
            uint8_t theirs = secret[other] == guess[peg], ours = guess[other] == guess[peg];
            copies = (uint8_t)(copies + theirs);
            unmatched = (uint8_t)(unmatched + (theirs && !ours));
            earlier = (uint8_t)(earlier + (ours && !theirs && other < peg));
        }
        uint8_t is_black = guess[peg] == secret[peg];
        uint8_t is_white = !is_black && (rule == MMTREE_EACH_PEG_ ? copies > 0 : unmatched > earlier);
        black = (uint8_t)(black + is_black);
        white = (uint8_t)(white + (is_white && rule != MMTREE_BLACK_ONLY_));
        if (rule == MMTREE_WORDLE_)
            turn->marks[marks++] = is_black ? 'G' : is_white ? 'Y' : '-';
    }
    turn->marks[marks] = '\0';
    turn->black = (int8_t)black;
    turn->white = (int8_t)white;
}

/* The guess with the reply that it earns against the secret. If either is not a code of the game's length and
 * symbols, or the tree is bad, the guess is empty and both counts are -1. Only A to Z can be in lower case. */
static inline mmtree_turn mmtree_score(const mmtree_cursor *game, const char *guess, const char *secret)
{
    mmtree_cursor reader = *game;
    mmtree_peg_ ours[MMTREE_MOST_PEGS_], theirs[MMTREE_MOST_PEGS_];
    mmtree_turn turn;
    uint8_t length = 0;
    turn.black = turn.white = -1;
    turn.marks[0] = '\0';
    if (mmtree_read_code_(&reader, guess, ours) && mmtree_read_code_(&reader, secret, theirs)) {
        mmtree_mark_(game, ours, theirs, &turn);
        for (; guess[length]; length++)
            turn.guess[length] = guess[length];
    }
    turn.guess[length] = '\0';
    return turn;
}

/* Whether the secret gives the reply of a turn, whose guess has been checked. */
static inline int mmtree_fits_(const mmtree_cursor *game, const mmtree_peg_ *secret, const mmtree_turn *turn)
{
    mmtree_peg_ guess[MMTREE_MOST_PEGS_];
    mmtree_turn scored;
    if (!mmtree_split_(game, turn->guess, guess))
        return 0;
    mmtree_mark_(game, guess, secret, &scored);
    if (mmtree_rule_(game) != MMTREE_WORDLE_)
        return scored.black == turn->black && scored.white == turn->white;
    for (uint8_t peg = 0; peg <= game->header[MMTREE_PEGS_]; peg++)
        if ((uint8_t)scored.marks[peg] != mmtree_upper_((uint8_t)turn->marks[peg]))
            return 0;
    return 1;
}

/* Whether the rules' flags let a code be the secret. */
static inline int mmtree_allows_(const mmtree_cursor *game, const mmtree_peg_ *code)
{
    uint8_t flags = game->header[MMTREE_FLAGS_];
    for (uint8_t peg = 0; peg < game->header[MMTREE_PEGS_]; peg++) {
        if (!peg && flags & MMTREE_NO_LEADING_ZERO_ && code[peg] == '0')
            return 0;
        for (uint8_t other = 0; flags & MMTREE_NO_REPEATS_ && other < peg; other++)
            if (code[other] == code[peg])
                return 0;
    }
    return 1;
}

/* Write the first secret that fits so many turns of a history. Gives MMTREE_GUESS, or leaves the secret empty and gives
 * MMTREE_BAD_TREE or MMTREE_IMPOSSIBLE. No secret fits a turn whose guess is not a code of the game. */
static inline mmtree_result mmtree_first_secret(const mmtree_cursor *game, const mmtree_turn *history, size_t turns,
                                                mmtree_code secret)
{
    /* Secrets are spelled in a copy of the cursor, which is marked bad by the first number past the last code. */
    mmtree_cursor reader = *game;
    mmtree_peg_ pegs[MMTREE_MOST_PEGS_];
    uint32_t listed = MMTREE_BY_VERSION_(game, 0, mmtree_read_(&reader, MMTREE_SECRET_COUNT_, 4));
    secret[0] = '\0';
    if (!game->end)
        return MMTREE_BAD_TREE;
    for (size_t turn = 0; turn < turns; turn++)
        if (!mmtree_read_code_(&reader, history[turn].guess, pegs))
            return MMTREE_IMPOSSIBLE;
    for (uint32_t code = 0; code < (listed ? listed : 0xffffffff); code++) {
        if (MMTREE_BY_VERSION_(game, mmtree_play_(code, &reader), mmtree_play_2_(code, &reader)) != MMTREE_GUESS)
            break;
        int fits = mmtree_split_(game, reader.guess, pegs) && (listed || mmtree_allows_(game, pegs));
        for (size_t turn = 0; fits && turn < turns; turn++)
            fits = mmtree_fits_(game, pegs, history + turn);
        if (fits) {
            for (uint8_t byte = 0; (secret[byte] = reader.guess[byte]) != '\0';)
                byte++;
            return MMTREE_GUESS;
        }
    }
    return MMTREE_IMPOSSIBLE;
}

#endif
