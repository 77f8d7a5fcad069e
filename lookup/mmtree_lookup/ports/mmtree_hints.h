/* Scoring, and hints after any history. Include it after mmtree.h; every export has it. It allocates nothing.
 *
 *     mmtree_turn history[1];
 *     mmtree_code guess;
 *     history[0] = mmtree_score(&game, "1356", "3632");    // .black is 0, and .white is 2
 *     mmtree_count(&game, history, 1);                     // 312
 *     mmtree_hint(&game, history, 1, guess);               // MMTREE_GUESS, and a good guess to play next
 *
 * The cursor only names the game and its tree: these functions work at any turn, and do not move it.
 */
#ifndef MMTREE_HINTS_H
#define MMTREE_HINTS_H

enum { MMTREE_SAMPLE_ = 16 };

#define MMTREE_IS_WORDLE_(game) (MMTREE_RULE_OF_(game) == MMTREE_WORDLE_)
#define MMTREE_CONTINUES_(byte) (MMTREE_UTF8_ && ((byte) & 0xc0) == 0x80)

/* How many bytes the first symbol of a text has. */
static inline uint8_t mmtree_width_(const char *text)
{
    uint8_t width = 1;
    while (MMTREE_CONTINUES_(text[width]))
        width++;
    return width;
}

/* Whether two texts begin with the same symbol. The two cases of A to Z differ in one bit. */
static inline uint8_t mmtree_same_(const char *text, const char *other)
{
    uint8_t difference = (uint8_t)(*text ^ *other);
    if (difference & ~MMTREE_CASE_BIT_ || (difference && (uint8_t)((*text | 0x20) - 'a') > 'z' - 'a'))
        return 0;
    for (text++, other++; MMTREE_CONTINUES_(*text) || MMTREE_CONTINUES_(*other); text++, other++)
        if (*text != *other)
            return 0;
    return 1;
}

/* The same for the symbols of codes, where a call would take most of a search's time. */
#define MMTREE_SAME_(text, other) \
    (!(uint8_t)((*(text) ^ *(other)) & ~MMTREE_CASE_BIT_) && (!MMTREE_UTF8_ || mmtree_same_(text, other)))

/* Write one of the game's symbols as a string, and give its end. */
static inline char *mmtree_put_(const mmtree_cursor *game, size_t index, char *text)
{
    *text++ = mmtree_symbol_byte_(game, index, 0);
    for (uint8_t byte = 1; MMTREE_UTF8_ && byte < 4 && (*text = mmtree_symbol_byte_(game, index, byte)) != 0; byte++)
        text++;
    *text = '\0';
    return text;
}

/* Whether a text has the length and the symbols of a code. */
static inline uint8_t mmtree_is_code_(const mmtree_cursor *game, const char *text)
{
    for (uint8_t pegs = MMTREE_PEGS_OF_(game); pegs; pegs--, text += mmtree_width_(text)) {
        uint8_t is_known = 0;
        for (size_t index = 0; index < MMTREE_SYMBOLS_OF_(game); index++) {
            char symbol[5] = {mmtree_symbol_byte_(game, index, 0)};
            if (MMTREE_UTF8_)
                mmtree_put_(game, index, symbol);
            if (mmtree_same_(symbol, text))
                is_known = 1;
            /* In Turkish, the capital of i is not I but a dotted one, C4 B0 in UTF-8. Such a code needs capitals. */
            if (MMTREE_UTF8_ && *text == 'i' && symbol[0] == '\xc4' && symbol[1] == '\xb0')
                return 0;
        }
        if (!is_known)
            return 0;
    }
    return !*text;
}

/* These two give the halves of the pair that a guess earns against a code, or against its first pegs. */
static inline uint8_t mmtree_black_(const mmtree_cursor *game, const char *guess, const char *code)
{
    uint8_t black = 0;
    for (; *code; code += mmtree_width_(code), guess += mmtree_width_(guess)) {
        if (MMTREE_IS_WORDLE_(game))
            black = (uint8_t)(black << 1);
        if (MMTREE_SAME_(code, guess))
            black++;
    }
    return black;
}

/* Each symbol of the code takes the first peg of the guess that no other has taken, or under each-peg all of them. */
static inline uint8_t mmtree_common_(const mmtree_cursor *game, const char *guess, const char *code, uint8_t black)
{
    uint8_t rule = MMTREE_RULE_OF_(game), common = 0, greens = rule == MMTREE_WORDLE_ ? black : 0;
    mmtree_peg_set_ taken = greens, first = (mmtree_peg_set_)((mmtree_peg_set_)1 << (MMTREE_PEGS_OF_(game) - 1));
    if (rule == MMTREE_BLACK_ONLY_)
        return black;
    for (; *code; code += mmtree_width_(code), greens = (uint8_t)(greens << 1)) {
        const char *ours = guess;
        for (mmtree_peg_set_ peg = greens & first ? 0 : first; peg; peg = (mmtree_peg_set_)(peg >> 1)) {
            if (MMTREE_SAME_(code, ours) && !(taken & peg)) {
                taken |= peg;
                common++;
                if (rule != MMTREE_EACH_PEG_)
                    break;
            }
            ours += mmtree_width_(ours);
        }
    }
    return (uint8_t)(rule == MMTREE_WORDLE_ ? taken : common);
}

/* The guess with the reply that it earns against the secret. If either is not a code of the game's length and
 * symbols, or the tree is bad, the guess is empty and both counts are -1. Only A to Z can be in lower case. */
static inline mmtree_turn mmtree_score(const mmtree_cursor *game, const char *guess, const char *secret)
{
    mmtree_turn turn;
    turn.guess[0] = turn.marks[0] = '\0';
    turn.black = turn.white = -1;
    if (MMTREE_IS_OPEN_(game) && mmtree_is_code_(game, guess) && mmtree_is_code_(game, secret)) {
        uint8_t black = mmtree_black_(game, guess, secret), common = mmtree_common_(game, guess, secret, black);
        turn.black = (int8_t)black;
        turn.white = (int8_t)(common - black);
        if (MMTREE_IS_WORDLE_(game)) {
            turn.black = turn.white = 0;
            turn.marks[MMTREE_PEGS_OF_(game)] = '\0';
            for (uint8_t peg = MMTREE_PEGS_OF_(game), bit = 1; peg--; bit = (uint8_t)(bit << 1)) {
                turn.marks[peg] = black & bit ? 'G' : common & bit ? 'Y' : '-';
                turn.black = (int8_t)(turn.black + (turn.marks[peg] == 'G'));
                turn.white = (int8_t)(turn.white + (turn.marks[peg] == 'Y'));
            }
        }
        mmtree_copy_(turn.guess, guess);
    }
    return turn;
}

/* A pass over the secrets, in order. */
typedef struct {
    mmtree_code code;
    uint8_t lacks; /* how many pegs the code still lacks */
    char forced;   /* if the code lacks one peg, the byte that it must begin with, or 0 for any */
    union {
        mmtree_number_ passed;                                             /* with a list, how many of its secrets */
        uint8_t digits[MMTREE_CODE_BYTES_ < 32 ? MMTREE_CODE_BYTES_ : 32]; /* with none, each peg's index + 1 */
    } at;
} mmtree_search_;

static inline void mmtree_begin_(const mmtree_cursor *game, mmtree_search_ *search)
{
    search->lacks = (uint8_t)(MMTREE_LISTED_OF_(game) ? 0 : MMTREE_PEGS_OF_(game) - 1);
    search->forced = 0;
    search->at.passed = 0; /* and so the first digit */
}

/* With no list, secrets grow a peg at a time, so a start that cannot fit rules out all its endings. This adds a peg to
 * a start that fits, and otherwise moves on to the next. Gives 0 after the last. */
static inline uint8_t mmtree_step_(const mmtree_cursor *game, mmtree_search_ *search, uint8_t fits)
{
    if (MMTREE_LISTED_OF_(game)) {
        if (search->at.passed == MMTREE_LISTED_OF_(game))
            return 0;
        mmtree_spell_listed_(game, search->at.passed++, search->code);
        return 1;
    }
    uint8_t last = (uint8_t)(MMTREE_PEGS_OF_(game) - 1), peg = (uint8_t)(last - search->lacks);
    uint8_t *digits = search->at.digits;
    if (fits && search->lacks)
        digits[++peg] = 0;
    while (peg <= last) {
        if (digits[peg] == (uint8_t)MMTREE_SYMBOLS_OF_(game)) {
            peg--;
            continue;
        }
        uint8_t digit = digits[peg]++, is_repeat = 0;
        char *end = search->code;
        for (uint8_t earlier = 0; earlier < peg; earlier++, end += mmtree_width_(end))
            if (MMTREE_NO_REPEATS_(game) && digits[earlier] == digits[peg])
                is_repeat = 1;
        mmtree_put_(game, digit, end);
        search->lacks = (uint8_t)(last - peg);
        if (peg < last)
            search->forced = 0;
        else if (search->forced && (*end ^ search->forced) & ~MMTREE_CASE_BIT_)
            continue;
        if (!is_repeat && !(MMTREE_NO_LEADING_ZERO_(game) && search->code[0] == '0'))
            return 1;
    }
    return 0;
}

/* Whether the search's code could still give a reply. A further peg adds at most one to black and to common, but not
 * under each-peg or wordle. A code that lacks a peg and a black must end as the guess does. */
static inline uint8_t mmtree_could_give_(const mmtree_cursor *game, mmtree_search_ *search, const char *guess,
                                         uint8_t black, uint8_t common)
{
    if (search->lacks && MMTREE_RULE_OF_(game) >= MMTREE_EACH_PEG_)
        return 1;
    uint8_t earned = mmtree_black_(game, guess, search->code);
    if (search->lacks && (uint8_t)(black - earned) == 1) {
        const char *last = guess;
        for (uint8_t left = MMTREE_PEGS_OF_(game); --left;)
            last += mmtree_width_(last);
        search->forced = *last;
    }
    return (uint8_t)(black - earned) <= search->lacks &&
           (uint8_t)(common - mmtree_common_(game, guess, search->code, earned)) <= search->lacks;
}

/* The same, for every turn of a history. */
static inline uint8_t mmtree_fits_(const mmtree_cursor *game, mmtree_search_ *search, const mmtree_turn *turn,
                                   size_t turns)
{
    for (; turns; turns--, turn++) {
        uint8_t black = (uint8_t)turn->black, common = (uint8_t)(turn->black + turn->white);
        if (MMTREE_IS_WORDLE_(game)) {
            unsigned pair = (unsigned)mmtree_pair_(MMTREE_WORDLE_, MMTREE_PEGS_OF_(game), 0, 0, turn->marks);
            black = (uint8_t)(pair >> 8);
            common = (uint8_t)pair;
        }
        if (!mmtree_could_give_(game, search, turn->guess, black, common))
            return 0;
    }
    return 1;
}

/* Move on to the next secret that fits, or give 0. */
static inline uint8_t mmtree_next_(const mmtree_cursor *game, mmtree_search_ *search, const mmtree_turn *history,
                                   size_t turns)
{
    for (uint8_t fits = 0; mmtree_step_(game, search, fits);)
        if ((fits = mmtree_fits_(game, search, history, turns)) != 0 && !search->lacks)
            return 1;
    return 0;
}

/* A number for the search's secret, which takes less RAM than its code. */
static inline mmtree_number_ mmtree_tell_(const mmtree_cursor *game, const mmtree_search_ *search)
{
    mmtree_number_ number = 0;
    if (MMTREE_LISTED_OF_(game))
        return (mmtree_number_)(search->at.passed - 1);
    for (uint8_t peg = MMTREE_PEGS_OF_(game); peg--;)
        number = (mmtree_number_)(number * MMTREE_SYMBOLS_OF_(game) + search->at.digits[peg] - 1);
    return number;
}

/* Take the search back to the secret of such a number. */
static inline void mmtree_seek_(const mmtree_cursor *game, mmtree_search_ *search, mmtree_number_ number)
{
    char *end = search->code;
    search->lacks = 0;
    search->forced = 0;
    if (MMTREE_LISTED_OF_(game)) {
        search->at.passed = number;
        mmtree_step_(game, search, 0);
        return;
    }
    for (uint8_t peg = 0; peg < MMTREE_PEGS_OF_(game); peg++) {
        uint8_t digit = (uint8_t)(number % MMTREE_SYMBOLS_OF_(game));
        number = (mmtree_number_)(number / MMTREE_SYMBOLS_OF_(game));
        search->at.digits[peg] = (uint8_t)(digit + 1);
        end = mmtree_put_(game, digit, end);
    }
}

/* Of a few secrets, write the first of those that split them into the most parts. */
static inline void mmtree_most_parts_(const mmtree_cursor *game, mmtree_search_ *search, const mmtree_number_ *secrets,
                                      uint8_t count, char *guess)
{
    uint8_t best = 0, most = 0;
    for (uint8_t ours = 0; ours < count && most < count; ours++) {
        uint8_t parts = 0, seen[MMTREE_WIN_INDEX_ / 8 + 1] = {0}; /* a bit for each reply */
        mmtree_seek_(game, search, secrets[ours]);
        mmtree_copy_(guess, search->code);
        for (uint8_t theirs = 0; theirs < count; theirs++) {
            mmtree_seek_(game, search, secrets[theirs]);
            uint8_t black = mmtree_black_(game, guess, search->code);
            int pair = black << 8 | mmtree_common_(game, guess, search->code, black);
            unsigned index = mmtree_index_(MMTREE_RULE_OF_(game), MMTREE_PEGS_OF_(game), pair);
            uint8_t bit = (uint8_t)(1 << index % 8);
            if (!(seen[index / 8] & bit))
                parts++;
            seen[index / 8] |= bit;
        }
        if (parts > most) {
            most = parts;
            best = ours;
        }
    }
    mmtree_seek_(game, search, secrets[best]);
    mmtree_copy_(guess, search->code);
}

/* No secret fits a turn whose guess is not a code of the game, and a bad tree has no codes. */
static inline uint8_t mmtree_is_history_(const mmtree_cursor *game, const mmtree_turn *turn, size_t turns)
{
    for (; MMTREE_IS_OPEN_(game) && turns; turns--, turn++)
        if (!mmtree_is_code_(game, turn->guess))
            return 0;
    return MMTREE_IS_OPEN_(game);
}

static inline mmtree_result mmtree_no_secret_(const mmtree_cursor *game, char *code)
{
    *code = '\0';
    return MMTREE_IS_OPEN_(game) ? MMTREE_IMPOSSIBLE : MMTREE_BAD_TREE;
}

/* Write the first secret that fits so many turns of a history. Gives MMTREE_GUESS, or leaves the secret empty and gives
 * MMTREE_BAD_TREE or MMTREE_IMPOSSIBLE. */
static inline mmtree_result mmtree_first_secret(const mmtree_cursor *game, const mmtree_turn *history, size_t turns,
                                                mmtree_code secret)
{
    mmtree_search_ search;
    mmtree_begin_(game, &search);
    if (!mmtree_is_history_(game, history, turns) || !mmtree_next_(game, &search, history, turns))
        return mmtree_no_secret_(game, secret);
    mmtree_copy_(secret, search.code);
    return MMTREE_GUESS;
}

/* How many secrets fit so many turns of a history. It counts them one by one. */
static inline uint32_t mmtree_count(const mmtree_cursor *game, const mmtree_turn *history, size_t turns)
{
    mmtree_search_ search;
    uint32_t count = 0;
    if (mmtree_is_history_(game, history, turns))
        for (mmtree_begin_(game, &search); mmtree_next_(game, &search, history, turns);)
            count++;
    return count;
}

/* Whether the history follows the tree. If so, the guess that it writes is the tree's next. */
static inline uint8_t mmtree_on_tree_(const mmtree_cursor *game, const mmtree_turn *turn, size_t turns, char *guess)
{
    uint8_t all_black = (uint8_t)(MMTREE_IS_WORDLE_(game) ? (1 << MMTREE_PEGS_OF_(game)) - 1 : MMTREE_PEGS_OF_(game));
    mmtree_cursor tree = *game;
    mmtree_result result = mmtree_start(&tree);
    for (; turns && result == MMTREE_GUESS; turns--, turn++) {
        if (mmtree_black_(game, turn->guess, mmtree_guess(&tree)) != all_black)
            return 0;
        result = mmtree_reply_(&tree, turn->black, turn->white, turn->marks);
    }
    mmtree_copy_(guess, mmtree_guess(&tree));
    return result == MMTREE_GUESS;
}

/* Write a good guess to play after so many turns of a history, and give what mmtree_first_secret would. On the tree it
 * is the tree's guess. Off it, it is the best of a sample of the secrets that fit, and so keeps hard mode. */
static inline mmtree_result mmtree_hint(const mmtree_cursor *game, const mmtree_turn *history, size_t turns,
                                        mmtree_code guess)
{
    if (!mmtree_is_history_(game, history, turns))
        return mmtree_no_secret_(game, guess);
    if (mmtree_on_tree_(game, history, turns, guess))
        return MMTREE_GUESS;

    /* Reservoir sampling. Once the sample is full, a secret takes a random place in it, by odds that fall each time.
     * Drawing first saves scoring most codes. Steps of 65,536 over the golden ratio are random enough. */
    mmtree_search_ search;
    mmtree_number_ sample[MMTREE_SAMPLE_];
    uint16_t draw = 0, odds = 0xffff;
    uint8_t count = 0;
    mmtree_begin_(game, &search);
    for (uint8_t fits = 0; mmtree_step_(game, &search, fits); draw = (uint16_t)(draw + 40503u)) {
        fits = (search.lacks || draw <= odds) && mmtree_fits_(game, &search, history, turns);
        if (!fits || search.lacks)
            continue;
        sample[count < MMTREE_SAMPLE_ ? count++ : draw % MMTREE_SAMPLE_] = mmtree_tell_(game, &search);
        if (count == MMTREE_SAMPLE_)
            odds = (uint16_t)(odds - odds / MMTREE_SAMPLE_);
    }
    if (!count)
        return mmtree_no_secret_(game, guess);
    mmtree_most_parts_(game, &search, sample, count, guess);
    return MMTREE_GUESS;
}

#endif
