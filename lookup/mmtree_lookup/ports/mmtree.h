/* Play Mastermind from the bytes of an mmtree .msgpack file. C99 or C++, with no allocation and no libc calls.
 *
 *     mmtree_cursor game;
 *     mmtree_open(&game, bytes, length);    // MMTREE_GUESS
 *     mmtree_guess(&game);                  // "1122"
 *     mmtree_reply(&game, 1, 0);            // MMTREE_GUESS
 *     mmtree_guess(&game);                  // "1344"
 *     mmtree_reply(&game, 4, 0);            // MMTREE_WIN
 *     mmtree_start(&game);                  // a new game
 *
 * Names that end in an underscore are private. The reader of version 1 is shaped to fit one kilobyte of an AVR's flash.
 */
#if defined(MMTREE_COMPACT_) || (defined(MMTREE_H) && MMTREE_H + 0 == 0)
#error "An earlier header is from an older mmtree: export its tree again, or give it a source file of its own."
#elif defined(MMTREE_H) && MMTREE_H != 1
#error "A compact export's cursor is for one game: give another game, or a usual export, a source file of its own."
#elif !defined(MMTREE_H)
/* Its value tells one kind of cursor from another. */
#define MMTREE_H 1
/* Every export of mmtree 0.2 expands this, and no later one does. */
#define MMTREE_HIGH_FLASH_ _Pragma("GCC error \"This header is from an older mmtree: export its tree again.\"")

#include <stddef.h>
#include <stdint.h>

/* Some chips keep constants in flash only if told to, and then need an accessor to read them. */
#if defined(__AVR__)
#include <avr/pgmspace.h>
#define MMTREE_FLASH_ PROGMEM
#define MMTREE_READ_FLASH_(address) pgm_read_byte(address)
/* A program needs some flash for its code. */
#define MMTREE_FLASH_SIZE_ (FLASHEND < 0x8000 ? FLASHEND - 900 : 0x7fff)
#elif defined(ESP8266)
#include <pgmspace.h>
#define MMTREE_FLASH_ PROGMEM
#define MMTREE_READ_FLASH_(address) pgm_read_byte(address)
#define MMTREE_FLASH_SIZE_ 0x100000
#else
#define MMTREE_FLASH_
#define MMTREE_READ_FLASH_(address) (*(address))
#define MMTREE_FLASH_SIZE_ PTRDIFF_MAX
#endif

/* A pointer reaches only the first 64 KB of a large AVR's flash, and a few trees can fill that. So there, exported
 * trees are put among the code, clear of the program's other constants, and are read by a longer address. */
#if defined(__AVR__) && FLASHEND > 0xffff && !defined(MMTREE_READ_BYTE) && !defined(MMTREE_STORAGE)
typedef uint32_t mmtree_address_;
#define MMTREE_EXPORTED_ __attribute__((section(".text.mmtree"), aligned(2)))
#define MMTREE_EXPORT_ADDRESS_(array) (__extension__ pgm_get_far_address(array))
#define MMTREE_BYTE_(game, offset) pgm_read_byte_far((game)->bytes + (offset))
#else
typedef const uint8_t *mmtree_address_;
#define MMTREE_EXPORTED_ MMTREE_STORAGE
#define MMTREE_EXPORT_ADDRESS_(array) (array)
#define MMTREE_BYTE_(game, offset) MMTREE_READ_BYTE((game)->bytes, offset)
#endif

/* Define any of these first to replace it: how a byte of a tree is read, where an exported tree is put, and the
 * largest that may be compiled in. */
#ifndef MMTREE_READ_BYTE
#define MMTREE_READ_BYTE(bytes, offset) MMTREE_READ_FLASH_((bytes) + (offset))
#endif
#ifndef MMTREE_STORAGE
#define MMTREE_STORAGE MMTREE_FLASH_
#endif
#ifndef MMTREE_MAX_BYTES
#define MMTREE_MAX_BYTES MMTREE_FLASH_SIZE_
#endif

/* An AVR has no flash or RAM to spare for version 2 of the format, unless MMTREE_ANY_GAME is defined. */
#if defined(__AVR__) && !defined(MMTREE_ANY_GAME)
#define MMTREE_MAX_VERSION_ 1
#else
#define MMTREE_MAX_VERSION_ 2
#endif

/* The longest code that a cursor can hold. Define it first, alike in every source file, to change it. */
#ifndef MMTREE_MAX_CODE_BYTES
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#define MMTREE_MAX_CODE_BYTES 128
#else
#define MMTREE_MAX_CODE_BYTES (MMTREE_MAX_VERSION_ > 1 ? 32 : 9)
#endif
#elif MMTREE_MAX_CODE_BYTES < 9 || MMTREE_MAX_CODE_BYTES > 128
#error "MMTREE_MAX_CODE_BYTES must be from 9 to 128."
#endif

/* A compact export has said what its one game needs. */
#ifndef MMTREE_CODE_BYTES_
#define MMTREE_CODE_BYTES_ MMTREE_MAX_CODE_BYTES
#define MMTREE_MARKS_ 7
#endif

/* Room for any code, as a string in UTF-8. */
typedef char mmtree_code[MMTREE_CODE_BYTES_ + 1];

/* A guess and its reply. Under black-only, white is 0. Only wordle has marks, and then the counts are not read. */
typedef struct {
    mmtree_code guess;
    int8_t black, white;
    char marks[MMTREE_MARKS_ + 1];
} mmtree_turn;

/* One byte, where an enum would be an int. */
typedef uint8_t mmtree_result;
enum {
    MMTREE_GUESS,      /* play what mmtree_guess gives */
    MMTREE_WIN,        /* the last guess was the secret */
    MMTREE_IMPOSSIBLE, /* no secret gives this reply here; the cursor is where it was */
    MMTREE_BAD_TREE    /* the bytes are foreign, damaged or too new; every call gives this until the next open */
};

enum { MMTREE_BLACK_WHITE_, MMTREE_BLACK_ONLY_, MMTREE_EACH_PEG_, MMTREE_WORDLE_, MMTREE_RULES_ };

/* A reply as a pair of bytes: black, and below it common, which is black + white. Each is a count, but under wordle the
 * set of the pegs that earn it, the first peg highest. It is -1 if the rule has no such reply. */
static inline int mmtree_pair_(uint8_t rule, uint8_t pegs, int black, int white, const char *marks)
{
    if (rule != MMTREE_WORDLE_) {
        uint8_t common = (uint8_t)((unsigned)black + (unsigned)white);
        if ((unsigned)(black | white) > 63 || common > pegs || (rule == MMTREE_BLACK_ONLY_ && white))
            return -1;
        return black << 8 | common;
    }
    int pair = 0;
    for (; marks && pegs; pegs--, marks++) {
        int is_green = *marks == 'G' || *marks == 'g', is_yellow = *marks == 'Y' || *marks == 'y';
        if (!is_green && !is_yellow && *marks != '-')
            return -1;
        pair = pair << 1 | is_green << 8 | is_green | is_yellow;
    }
    return marks && !*marks ? pair : -1;
}

static inline unsigned mmtree_index_(uint8_t rule, uint8_t pegs, int pair)
{
    uint8_t black = (uint8_t)(pair >> 8), common = (uint8_t)pair;
    unsigned index = 0;
    if (rule == MMTREE_WORDLE_) {
        while (pegs--)
            index = 3 * index + (black >> pegs & 1 ? 2 : common >> pegs & 1 ? 1 : 0);
        return index;
    }
    while (common && rule != MMTREE_BLACK_ONLY_)
        index += common--;
    return index + black;
}

static inline void mmtree_copy_(char *to, const char *code)
{
    while ((*to++ = *code++) != '\0') {}
}

typedef struct mmtree_cursor mmtree_cursor;
static inline mmtree_result mmtree_reply_(mmtree_cursor *game, int black, int white, const char *marks);

/* Move on by the reply to the guess. Under black-only, white is 0. Any two numbers are safe. */
static inline mmtree_result mmtree_reply(mmtree_cursor *game, int black, int white)
{
    return mmtree_reply_(game, black, white, NULL);
}

/* The same for a wordle reply: G, Y or - for each peg, in either case. Any string is safe. */
static inline mmtree_result mmtree_reply_marks(mmtree_cursor *game, const char *marks)
{
    return mmtree_reply_(game, -1, -1, marks);
}

/* A compact export shares all that is above this line. */

/* Sizes up to this one can be added in a size_t, even where that has 16 bits. */
#define MMTREE_MAX_SIZE_ ((uint32_t)(size_t)-1 / 2)

/* Where the fields of the header begin. */
enum {
    MMTREE_VERSION_ = 10, MMTREE_PEGS_ = 12, MMTREE_FLAGS_ = 14,
    MMTREE_GUESS_WIDTH_ = 15, MMTREE_COUNT_WIDTH_ = 17, MMTREE_SLOT_WIDTH_ = 18,
    MMTREE_NODES_OFFSET_ = 55, MMTREE_NODES_LENGTH_ = 59, MMTREE_FILE_LENGTH_ = 67,
    MMTREE_BODY_CRC_ = 71, MMTREE_HEADER_CRC_ = 75, MMTREE_BODY_ = 79,
    /* Version 1. */
    MMTREE_SYMBOL_COUNT_ = 13, MMTREE_MASK_WIDTH_ = 16, MMTREE_SYMBOLS_ = 19,
    /* Version 2. */
    MMTREE_CODE_WIDTH_ = 13, MMTREE_REPLY_WIDTH_ = 16, MMTREE_FEEDBACK_ = 19,
    MMTREE_TABLES_ = 39, MMTREE_SYMBOL_COUNT_2_ = 43, MMTREE_SECRET_COUNT_ = 47, MMTREE_LIST_LENGTH_ = 51
};
enum { MMTREE_SYMBOL_WIDTH_ = 4, MMTREE_MAX_CODE_WIDTH_ = 84 };

/* One game; its fields are private. A copy of it is a second game from the same turn, or a way to undo. */
struct mmtree_cursor {
    mmtree_code guess;
    uint8_t header[MMTREE_SYMBOLS_];
    mmtree_address_ bytes;
    size_t root, node; /* the offsets of the first node and of the latest */
    size_t end;        /* no read reaches this offset */
    uint8_t sound;     /* 0 once the tree is found bad */
    uint8_t at_leaf;
    /* For version 2. Its reader is called by pointer, so that it takes flash only where such a tree is opened. */
    void (*spell_2)(uint32_t code, mmtree_cursor *game);
    size_t (*find_slot_2)(mmtree_cursor *game, int black, int white, const char *marks);
    size_t symbols, symbol_count, secret_count;
    unsigned win; /* its index, which is the highest */
    uint8_t rule;
};

static inline int mmtree_is_2_(const mmtree_cursor *game)
{
    return MMTREE_MAX_VERSION_ > 1 && game->header[MMTREE_VERSION_] == 2;
}

static inline void mmtree_require_(mmtree_cursor *game, int holds)
{
    if (!holds)
        game->sound = 0;
}

/* A little-endian number. Out of bounds, it marks the tree bad, so that callers need test only once. */
static inline uint32_t mmtree_read_(mmtree_cursor *game, size_t offset, uint8_t width)
{
    uint32_t number = 0;
    offset += (size_t)width - 1;
    if (offset >= game->end)
        game->sound = 0;
    else
        do {
            number = number << 8 | MMTREE_BYTE_(game, offset);
            offset--;
        } while (--width);
    return number;
}

/* A node begins with its guess, a mask of the replies that occur, and its count of secrets. Its slots follow. */
static inline uint8_t mmtree_head_width_(const mmtree_cursor *game)
{
    const uint8_t *header = game->header;
    return (uint8_t)(header[MMTREE_GUESS_WIDTH_] + header[MMTREE_MASK_WIDTH_] + header[MMTREE_COUNT_WIDTH_]);
}

/* Each version of the format has two functions. One spells a code as the guess. The other gives how far into the node a
 * reply's slot lies, or one of these. */
enum { MMTREE_NO_SLOT_, MMTREE_WINNING_ };

/* Version 1 holds black-and-white games with no list. A code's digits are its symbols, first peg first. */
static inline void mmtree_spell_1_(uint32_t number, mmtree_cursor *game)
{
    uint8_t peg = game->header[MMTREE_PEGS_];
    game->guess[peg] = '\0';
    while (peg--) {
        size_t symbol = MMTREE_SYMBOLS_ + (size_t)(number % game->header[MMTREE_SYMBOL_COUNT_]);
        number /= game->header[MMTREE_SYMBOL_COUNT_];
        game->guess[peg] = (char)MMTREE_BYTE_(game, symbol);
    }
    mmtree_require_(game, !number);
}

static inline uint8_t mmtree_find_slot_1_(const mmtree_cursor *game, int black, int white)
{
    /* Out of range, a reply would take the index of another. */
    uint8_t common = (uint8_t)((unsigned)black + (unsigned)white);
    if ((unsigned)(black | white) > 15 || common > game->header[MMTREE_PEGS_])
        return MMTREE_NO_SLOT_;
    uint8_t misses = (uint8_t)(game->header[MMTREE_PEGS_] - black);
    if (game->at_leaf)
        return misses ? MMTREE_NO_SLOT_ : MMTREE_WINNING_;

    /* The node's head is known to be in bounds. */
    uint8_t index = (uint8_t)((uint8_t)(common * (uint8_t)(common + 1)) / 2 + black);
    size_t mask = game->node + game->header[MMTREE_GUESS_WIDTH_];
    uint8_t place = mmtree_head_width_(game), bytes_left = game->header[MMTREE_MASK_WIDTH_], bits = 0;
    for (uint8_t reply = 0;; reply++, bits = (uint8_t)(bits >> 1)) {
        if (reply % 8 == 0) {
            if (!bytes_left--)
                return MMTREE_NO_SLOT_;
            bits = MMTREE_BYTE_(game, mask);
            mask++;
        }
        if (reply == index)
            return !(bits & 1) ? (uint8_t)MMTREE_NO_SLOT_ : misses ? place : (uint8_t)MMTREE_WINNING_;
        if (bits & 1)
            place = (uint8_t)(place + game->header[MMTREE_SLOT_WIDTH_]);
    }
}

/* Version 2 holds the other feedback rules, and lists. This seeks an index among a node's replies, and checks all. */
static inline size_t mmtree_search_replies_(mmtree_cursor *game, unsigned index)
{
    uint8_t width = game->header[MMTREE_REPLY_WIDTH_];
    uint16_t branches = (uint16_t)mmtree_read_(game, game->node + game->header[MMTREE_GUESS_WIDTH_], width);
    unsigned least = 0;
    size_t replies = mmtree_head_width_(game), found = MMTREE_NO_SLOT_;
    for (size_t branch = 0; game->sound && branch < branches; branch++) {
        uint16_t reply = (uint16_t)mmtree_read_(game, game->node + replies + branch * width, width);
        mmtree_require_(game, least <= reply && reply < game->win);
        least = reply + 1u;
        if (reply == index)
            found = replies + (size_t)branches * width + branch * game->header[MMTREE_SLOT_WIDTH_];
    }
    return found;
}

static inline size_t mmtree_find_slot_2_(mmtree_cursor *game, int black, int white, const char *marks)
{
    int pair = mmtree_pair_(game->rule, game->header[MMTREE_PEGS_], black, white, marks);
    if (pair < 0)
        return MMTREE_NO_SLOT_;
    unsigned index = mmtree_index_(game->rule, game->header[MMTREE_PEGS_], pair);
    if (index == game->win && (game->at_leaf || mmtree_read_(game, game->node, 1) & 1))
        return MMTREE_WINNING_;
    return game->at_leaf ? (size_t)MMTREE_NO_SLOT_ : mmtree_search_replies_(game, index);
}

/* A code is its place in the list, or its number if there is no list. In a node, a flag follows it. */
static inline void mmtree_spell_2_(uint32_t code, mmtree_cursor *game)
{
    if (!game->at_leaf) {
        mmtree_search_replies_(game, 0);
        code >>= 1;
    }
    uint8_t number[MMTREE_MAX_CODE_WIDTH_];
    size_t base = game->symbol_count;
    uint8_t listed = game->header[MMTREE_CODE_WIDTH_], width = listed ? listed : 4;
    size_t entry = game->symbols + MMTREE_SYMBOL_WIDTH_ * base + (size_t)code * width;
    mmtree_require_(game, !listed || code < mmtree_read_(game, MMTREE_LIST_LENGTH_, 4));
    for (uint8_t byte = 0; game->sound && byte < width; byte++)
        number[byte] = (uint8_t)(listed ? mmtree_read_(game, entry + byte, 1) : code >> 8 * byte);

    /* Long division gives the last peg first, so the text is written backwards, and then moved to the front. */
    char *start = game->guess + MMTREE_MAX_CODE_BYTES;
    *start = '\0';
    for (uint8_t peg = game->header[MMTREE_PEGS_]; game->sound && peg; peg--) {
        uint32_t rest = 0;
        for (uint8_t byte = width; byte--;) {
            rest = rest << 8 | number[byte];
            number[byte] = (uint8_t)(rest / base);
            rest %= (uint32_t)base;
        }
        uint32_t symbol = mmtree_read_(game, game->symbols + MMTREE_SYMBOL_WIDTH_ * (size_t)rest, MMTREE_SYMBOL_WIDTH_);
        for (; symbol && start > game->guess; symbol <<= 8)
            if (symbol >> 24)
                *--start = (char)(symbol >> 24);
    }
    while (game->sound && width--)
        mmtree_require_(game, !number[width]);
    mmtree_copy_(game->guess, start);
}

/* An odd slot holds a leaf's guess; an even one, the distance to a node. */
static inline mmtree_result mmtree_follow_(uint32_t slot, mmtree_cursor *game)
{
    game->at_leaf = (uint8_t)slot & 1;
    uint32_t number = slot >> 1;
    if (game->sound && !game->at_leaf) {
        game->node += (size_t)number;
        if (number > MMTREE_MAX_SIZE_ || game->node + mmtree_head_width_(game) > game->end)
            game->sound = 0;
        number = mmtree_read_(game, game->node, game->header[MMTREE_GUESS_WIDTH_]);
    }
    if (game->sound && mmtree_is_2_(game))
        game->spell_2(number, game);
    else if (game->sound)
        mmtree_spell_1_(number, game);
    if (game->sound)
        return MMTREE_GUESS;
    game->guess[0] = '\0';
    return MMTREE_BAD_TREE;
}

static inline mmtree_result mmtree_reply_(mmtree_cursor *game, int black, int white, const char *marks)
{
    if (!game->guess[0])
        return game->sound ? MMTREE_IMPOSSIBLE : MMTREE_BAD_TREE;
    size_t place =
        mmtree_is_2_(game) ? game->find_slot_2(game, black, white, marks) : mmtree_find_slot_1_(game, black, white);
    if (place == MMTREE_NO_SLOT_)
        return MMTREE_IMPOSSIBLE;
    if (place == MMTREE_WINNING_) {
        game->guess[0] = '\0';
        return MMTREE_WIN;
    }
    uint32_t slot = mmtree_read_(game, game->node + place, game->header[MMTREE_SLOT_WIDTH_]);
    mmtree_require_(game, slot != 0);
    return mmtree_follow_(slot, game);
}

/* Go back to the first guess. Gives MMTREE_GUESS or MMTREE_BAD_TREE. */
static inline mmtree_result mmtree_start(mmtree_cursor *game)
{
    game->node = game->root;
    return mmtree_follow_(0, game);
}

/* What to play now. The string is in UTF-8, and lives in the cursor. It is empty after a win or a bad tree. */
static inline const char *mmtree_guess(const mmtree_cursor *game)
{
    return game->guess;
}

/* How many secrets fit the replies so far: 1 after a win, and 0 after a bad tree. */
static inline uint32_t mmtree_remaining(mmtree_cursor *game)
{
    if (!game->guess[0] || game->at_leaf)
        return game->sound;
    uint8_t width = game->header[MMTREE_COUNT_WIDTH_];
    return mmtree_read_(game, game->node + mmtree_head_width_(game) - width, width);
}

/* CRC-32, run backwards from the stored value to the initial one, bit by bit: that takes the least code. */
static inline void mmtree_check_crc_(mmtree_cursor *game, uint8_t field, uint8_t start, size_t end)
{
    uint32_t crc = ~mmtree_read_(game, field, 4);
    while (end > start) {
        for (uint8_t bit = 8; bit; bit--) {
            uint8_t carry = (uint8_t)(crc >> 24) & 0x80;
            crc <<= 1;
            if (carry)
                crc ^= 0xdb710641;
        }
        end--;
        crc ^= MMTREE_BYTE_(game, end);
    }
    mmtree_require_(game, crc == 0xffffffff);
}

static inline size_t mmtree_read_size_(mmtree_cursor *game, uint8_t field)
{
    uint32_t size = mmtree_read_(game, field, 4);
    mmtree_require_(game, size <= MMTREE_MAX_SIZE_);
    return (size_t)size;
}

/* Keep the header as far as the widths, and check it, in version 1 as far as its last symbol. A version of 0 says that
 * the tree is an export. That is sound if its CRC is, which saves the flash for the checks. */
static inline void mmtree_read_header_(mmtree_cursor *game, uint8_t version)
{
    /* The least and the most that each byte may be: the magic; the version, the pegs, the symbols or the width of a
     * listed code, and the flags; the widths of a node's fields; and every symbol. */
    static const uint8_t ranges_1[] MMTREE_FLASH_ = {
        0x84, 0x84, 0xa6, 0xa6, 'm', 'm', 'm', 'm', 't', 't', 'r', 'r', 'e', 'e', 'e', 'e', 0xc4, 0xc4, 0x45, 0x45,
        1, 1, 0, 0, 1, 9, 1, 36, 0, 255, 1, 4, 1, 7, 1, 4, 1, 4, '!', '~',
    };
    static const uint8_t ranges_2[] MMTREE_FLASH_ = {
        0x84, 0x84, 0xa6, 0xa6, 'm', 'm', 'm', 'm', 't', 't', 'r', 'r', 'e', 'e', 'e', 'e', 0xc4, 0xc4, 0x45, 0x45,
        2, 2, 0, 0, 1, 32, 0, MMTREE_MAX_CODE_WIDTH_, 0, 255, 1, 4, 1, 2, 1, 4, 1, 4,
    };
    const uint8_t *range = version == 2 ? ranges_2 : ranges_1;
    uint8_t *kept = game->header;
    for (uint8_t offset = 0, end = MMTREE_SYMBOLS_; offset < end; offset++) {
        uint8_t byte = MMTREE_BYTE_(game, offset);
        if (version && (byte < MMTREE_READ_FLASH_(range) || byte > MMTREE_READ_FLASH_(range + 1))) {
            game->sound = 0;
            return;
        }
        if (version == 1 && offset == MMTREE_SYMBOL_COUNT_)
            end = (uint8_t)(end + byte);
        if (offset < MMTREE_SYMBOLS_) {
            *kept++ = byte;
            range += 2;
        }
    }
}

/* Check what both versions have, and find the nodes. */
static inline void mmtree_check_(mmtree_cursor *game, size_t length, uint8_t version)
{
    game->end = length;
    game->sound = 1;
    if (length >= MMTREE_BODY_ && mmtree_read_size_(game, MMTREE_FILE_LENGTH_) == length) {
        mmtree_check_crc_(game, MMTREE_HEADER_CRC_, 0, MMTREE_HEADER_CRC_);
        mmtree_check_crc_(game, MMTREE_BODY_CRC_, MMTREE_BODY_, length);
        mmtree_read_header_(game, version);
    } else {
        game->sound = 0;
    }
    game->root = mmtree_read_size_(game, MMTREE_NODES_OFFSET_);
    size_t end = mmtree_read_size_(game, MMTREE_NODES_LENGTH_) + game->root;
    mmtree_require_(game, end <= game->end);
    game->end = end;
}

static inline void mmtree_read_rule_(mmtree_cursor *game)
{
    static const uint8_t names[MMTREE_RULES_][MMTREE_TABLES_ - MMTREE_FEEDBACK_] MMTREE_FLASH_ = {
        "black-white", "black-only", "each-peg", "wordle",
    };
    uint8_t rule = 0, pegs = game->header[MMTREE_PEGS_];
    for (size_t at = 0; rule < MMTREE_RULES_ && at < sizeof *names;)
        if (mmtree_read_(game, MMTREE_FEEDBACK_ + at, 1) == MMTREE_READ_FLASH_(names[rule] + at)) {
            at++;
        } else {
            rule++;
            at = 0;
        }
    game->rule = rule;
    mmtree_require_(game, rule < MMTREE_RULES_ && (rule != MMTREE_WORDLE_ || pegs <= 7));
    if (game->sound)
        game->win = mmtree_index_(rule, pegs, rule == MMTREE_WORDLE_ ? 0x7f7f : pegs << 8 | pegs);
}

/* Check that the symbols and the list fill the end of the nodes, and that any code fits the cursor. */
static inline void mmtree_read_tables_(mmtree_cursor *game)
{
    uint32_t symbols = mmtree_read_(game, MMTREE_SYMBOL_COUNT_2_, 4), start = mmtree_read_(game, MMTREE_TABLES_, 4);
    uint32_t secrets = mmtree_read_(game, MMTREE_SECRET_COUNT_, 4), codes = mmtree_read_(game, MMTREE_LIST_LENGTH_, 4);
    uint32_t length = mmtree_read_(game, MMTREE_NODES_LENGTH_, 4);
    uint8_t width = game->header[MMTREE_CODE_WIDTH_];
    mmtree_require_(game, symbols && symbols < 1ul << 24 && secrets <= codes && !width == !secrets && !width == !codes);
    mmtree_require_(game, start <= length && symbols <= (length - start) / MMTREE_SYMBOL_WIDTH_);
    uint32_t list = length - start - MMTREE_SYMBOL_WIDTH_ * symbols;
    mmtree_require_(game, width ? list / width == codes && list % width == 0 : list == 0);
    game->symbols = game->root + (size_t)start;
    game->symbol_count = (size_t)symbols;
    game->secret_count = (size_t)secrets;
    for (size_t index = 0; game->sound && index < symbols; index++) {
        uint32_t symbol = mmtree_read_(game, game->symbols + MMTREE_SYMBOL_WIDTH_ * index, MMTREE_SYMBOL_WIDTH_);
        uint8_t first = (uint8_t)symbol, bytes = first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
        mmtree_require_(game, (first > ' ' && first < 0x7f) || (first >= 0xc2 && first <= 0xf4));
        mmtree_require_(game, bytes * game->header[MMTREE_PEGS_] <= MMTREE_MAX_CODE_BYTES);
        for (symbol >>= 8; --bytes; symbol >>= 8)
            mmtree_require_(game, (symbol & 0xc0) == 0x80);
        mmtree_require_(game, !symbol);
    }
}

static inline void mmtree_check_2_(mmtree_cursor *game, size_t length)
{
    game->spell_2 = mmtree_spell_2_;
    game->find_slot_2 = mmtree_find_slot_2_;
    mmtree_check_(game, length, 2);
    if (game->sound) {
        mmtree_read_rule_(game);
        mmtree_read_tables_(game);
    }
}

/* Check every byte of a tree, and start a game. Gives MMTREE_GUESS or MMTREE_BAD_TREE. The bytes are not copied. */
static inline mmtree_result mmtree_open(mmtree_cursor *game, const uint8_t *bytes, size_t length)
{
    game->bytes = (mmtree_address_)(uintptr_t)bytes;
    if (MMTREE_MAX_VERSION_ > 1 && length > MMTREE_VERSION_ && MMTREE_BYTE_(game, MMTREE_VERSION_) == 2)
        mmtree_check_2_(game, length);
    else
        mmtree_check_(game, length, 1);
    return mmtree_start(game);
}

/* What mmtree_hints.h needs to know of a game. */
#define MMTREE_UTF8_ (MMTREE_MAX_VERSION_ > 1)
#define MMTREE_WIN_INDEX_ (MMTREE_MAX_VERSION_ > 1 ? 2186 : 54) /* at most */
#define MMTREE_CASE_BIT_ 0x20
#define MMTREE_IS_OPEN_(game) ((game)->sound)
#define MMTREE_PEGS_OF_(game) ((game)->header[MMTREE_PEGS_])
#define MMTREE_RULE_OF_(game) (mmtree_is_2_(game) ? (game)->rule : (uint8_t)MMTREE_BLACK_WHITE_)
#define MMTREE_NO_REPEATS_(game) ((game)->header[MMTREE_FLAGS_] & 1)
#define MMTREE_NO_LEADING_ZERO_(game) ((game)->header[MMTREE_FLAGS_] & 4)
#define MMTREE_SYMBOLS_OF_(game) (mmtree_is_2_(game) ? (game)->symbol_count : (game)->header[MMTREE_SYMBOL_COUNT_])
#define MMTREE_LISTED_OF_(game) (mmtree_is_2_(game) ? (game)->secret_count : 0)
typedef uint32_t mmtree_number_, mmtree_peg_set_;

/* A byte of a symbol in UTF-8, or 0 past its end. */
static inline char mmtree_symbol_byte_(const mmtree_cursor *game, size_t index, uint8_t byte)
{
    if (mmtree_is_2_(game))
        return (char)MMTREE_BYTE_(game, game->symbols + MMTREE_SYMBOL_WIDTH_ * index + byte);
    return (char)(byte ? 0 : MMTREE_BYTE_(game, MMTREE_SYMBOLS_ + index));
}

/* The secret at a place in the list is what a leaf with that place would play. */
static inline void mmtree_spell_listed_(const mmtree_cursor *game, mmtree_number_ place, char *code)
{
    mmtree_cursor leaf = *game;
    mmtree_follow_(2 * place + 1, &leaf);
    mmtree_copy_(code, leaf.guess);
}

#endif
