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
 * It reads version 1 of the format; mmtree2.h reads both.
 * Names that end in an underscore are private. The code is shaped to fit one kilobyte of an AVR's flash.
 */
#ifndef MMTREE_H
#define MMTREE_H
#ifdef MMTREE_COMPACT_
#error "A compact export and a usual one have different cursors: give each a source file of its own."
#endif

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
#define MMTREE_HIGH_FLASH_ __attribute__((section(".text.mmtree"), aligned(2)))
#define MMTREE_ADDRESS_(pointer) ((uintptr_t)(pointer))
#define MMTREE_BYTE_(game, offset) pgm_read_byte_far((game)->bytes + (offset))
#else
typedef const uint8_t *mmtree_address_;
#define MMTREE_ADDRESS_(pointer) (pointer)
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

#define MMTREE_MAX_PEGS 9
#ifndef MMTREE_MAX_CODE_BYTES
#define MMTREE_MAX_CODE_BYTES MMTREE_MAX_PEGS
#endif

/* One byte, where an enum would be an int. */
typedef uint8_t mmtree_result;
enum {
    MMTREE_GUESS,      /* play what mmtree_guess gives */
    MMTREE_WIN,        /* the last guess was the secret */
    MMTREE_IMPOSSIBLE, /* no secret gives this reply here; the cursor is where it was */
    MMTREE_BAD_TREE    /* the bytes are foreign, damaged or too new; every call gives this until the next open */
};

/* A compact export shares all that is above this line. */

/* Sizes up to this one can be added in a size_t, even where that has 16 bits. */
#define MMTREE_MAX_SIZE_ ((uint32_t)(size_t)-1 / 2)

/* Where the fields of the header begin. */
enum {
    MMTREE_PEGS_ = 12,
    MMTREE_SYMBOL_COUNT_ = 13,
    MMTREE_GUESS_WIDTH_ = 15,
    MMTREE_MASK_WIDTH_ = 16,
    MMTREE_COUNT_WIDTH_ = 17,
    MMTREE_SLOT_WIDTH_ = 18,
    MMTREE_SYMBOLS_ = 19,
    MMTREE_NODES_OFFSET_ = 55,
    MMTREE_NODES_LENGTH_ = 59,
    MMTREE_FILE_LENGTH_ = 67,
    MMTREE_BODY_CRC_ = 71,
    MMTREE_HEADER_CRC_ = 75,
    MMTREE_BODY_ = 79
};

/* One game; its fields are private. A copy of it is a second game from the same turn, or a way to undo. */
typedef struct {
    char guess[MMTREE_MAX_CODE_BYTES + 1];
    mmtree_address_ bytes;
    size_t root, node; /* the offsets of the first node and of the latest */
    size_t end;        /* no read reaches this offset; set to 0 to mark the tree bad */
    uint8_t at_leaf;
    uint8_t header[MMTREE_SYMBOLS_];
} mmtree_cursor;

/* A little-endian number. Out of bounds, it marks the tree bad, so that callers need test only once. */
static inline uint32_t mmtree_read_(mmtree_cursor *game, size_t offset, uint8_t width)
{
    uint32_t number = 0;
    offset += (size_t)width - 1;
    if (offset >= game->end)
        game->end = 0;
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

/* Play the code that a number stands for: its digits are symbols, first peg first. */
static inline mmtree_result mmtree_play_(uint32_t number, mmtree_cursor *game)
{
    if (game->end) {
        uint8_t peg = game->header[MMTREE_PEGS_];
        game->guess[peg] = '\0';
        while (peg--) {
            size_t symbol = MMTREE_SYMBOLS_ + (size_t)(number % game->header[MMTREE_SYMBOL_COUNT_]);
            number /= game->header[MMTREE_SYMBOL_COUNT_];
            game->guess[peg] = (char)MMTREE_BYTE_(game, symbol);
        }
        if (!number)
            return MMTREE_GUESS;
    }
    game->end = 0;
    game->guess[0] = '\0';
    return MMTREE_BAD_TREE;
}

/* An odd slot holds a leaf's guess; an even one, the distance to a node. */
static inline mmtree_result mmtree_follow_(uint32_t slot, mmtree_cursor *game)
{
    uint32_t number = slot >> 1;
    game->at_leaf = slot & 1;
    if (game->end && !game->at_leaf) {
        game->node += (size_t)number;
        if (number > MMTREE_MAX_SIZE_ || game->node + mmtree_head_width_(game) > game->end)
            game->end = 0;
        number = mmtree_read_(game, game->node, game->header[MMTREE_GUESS_WIDTH_]);
    }
    return mmtree_play_(number, game);
}

/* How far into the node a reply's slot lies, or 0 if the reply cannot occur. The head is known to be in bounds. */
static inline uint8_t mmtree_find_slot_(const mmtree_cursor *game, uint8_t index)
{
    size_t mask = game->node + game->header[MMTREE_GUESS_WIDTH_];
    uint8_t place = mmtree_head_width_(game);
    uint8_t bits = 0;
    if (index / 8 >= game->header[MMTREE_MASK_WIDTH_])
        return 0;
    for (uint8_t reply = 0;; reply++, bits = (uint8_t)(bits >> 1)) {
        if (reply % 8 == 0) {
            bits = MMTREE_BYTE_(game, mask);
            mask++;
        }
        if (reply == index)
            return bits & 1 ? place : 0;
        if (bits & 1)
            place = (uint8_t)(place + game->header[MMTREE_SLOT_WIDTH_]);
    }
}

/* Go back to the first guess. Gives MMTREE_GUESS or MMTREE_BAD_TREE. */
static inline mmtree_result mmtree_start(mmtree_cursor *game)
{
    game->node = game->root;
    return mmtree_follow_(0, game);
}

/* What to play now. The string lives in the cursor, and is empty after a win or a bad tree. */
static inline const char *mmtree_guess(const mmtree_cursor *game)
{
    return game->guess;
}

/* How many secrets fit the replies so far: 1 after a win, and 0 after a bad tree. */
static inline uint32_t mmtree_remaining(mmtree_cursor *game)
{
    if (!game->guess[0] || game->at_leaf)
        return game->end != 0;
    uint8_t width = game->header[MMTREE_COUNT_WIDTH_];
    return mmtree_read_(game, game->node + mmtree_head_width_(game) - width, width);
}

/* Move on by the reply to the guess. Any two numbers are safe. */
static inline mmtree_result mmtree_reply(mmtree_cursor *game, int black, int white)
{
    if (!game->guess[0])
        return game->end ? MMTREE_IMPOSSIBLE : MMTREE_BAD_TREE;
    /* Out of range, a reply would take the index of another. */
    uint8_t common = (uint8_t)((unsigned)black + (unsigned)white);
    if ((unsigned)(black | white) > 15 || common > game->header[MMTREE_PEGS_])
        return MMTREE_IMPOSSIBLE;

    /* Replies are numbered by black + white, then by black. */
    uint8_t index = (uint8_t)((uint8_t)(common * (uint8_t)(common + 1)) / 2 + black);
    uint8_t misses = (uint8_t)(game->header[MMTREE_PEGS_] - black);
    uint8_t place = game->at_leaf ? !misses : mmtree_find_slot_(game, index);
    if (!place)
        return MMTREE_IMPOSSIBLE;
    if (!misses) {
        game->guess[0] = '\0';
        return MMTREE_WIN;
    }
    uint32_t slot = mmtree_read_(game, game->node + place, game->header[MMTREE_SLOT_WIDTH_]);
    if (!slot)
        game->end = 0;
    return mmtree_follow_(slot, game);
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
    if (crc != 0xffffffff)
        game->end = 0;
}

/* Check the header as far as its last symbol, and keep the part before the symbols. */
static inline void mmtree_read_header_(mmtree_cursor *game)
{
    /* The least and the most that each byte may be. */
    static const uint8_t ranges[] MMTREE_FLASH_ = {
        0x84, 0x84, 0xa6, 0xa6, 'm', 'm', 'm', 'm', 't', 't', /* the magic */
        'r', 'r', 'e', 'e', 'e', 'e', 0xc4, 0xc4, 0x45, 0x45,
        1, 1, 0, 0,                                           /* the version */
        1, MMTREE_MAX_PEGS, 1, 36, 0, 255,                    /* pegs, symbol count, flags */
        1, 4, 1, 7, 1, 4, 1, 4,                               /* the widths */
        '!', '~',                                             /* every symbol */
    };
    const uint8_t *range = ranges;
    uint8_t *kept = game->header;
    uint8_t *symbol_count = &game->header[MMTREE_SYMBOL_COUNT_];
    *symbol_count = 0;
    for (uint8_t offset = 0; offset < (uint8_t)(MMTREE_SYMBOLS_ + *symbol_count); offset++) {
        uint8_t byte = MMTREE_BYTE_(game, offset);
        if (byte < MMTREE_READ_FLASH_(range) || byte > MMTREE_READ_FLASH_(range + 1)) {
            game->end = 0;
            return;
        }
        if (offset < MMTREE_SYMBOLS_) {
            *kept++ = byte;
            range += 2;
        }
    }
}

static inline size_t mmtree_read_size_(mmtree_cursor *game, uint8_t field)
{
    uint32_t size = mmtree_read_(game, field, 4);
    if (size > MMTREE_MAX_SIZE_)
        game->end = 0;
    return (size_t)size;
}

/* As mmtree_open, once the cursor has the address. */
static inline mmtree_result mmtree_check_(mmtree_cursor *game, size_t length)
{
    game->end = length;
    if (length >= MMTREE_BODY_ && mmtree_read_size_(game, MMTREE_FILE_LENGTH_) == length) {
        mmtree_check_crc_(game, MMTREE_HEADER_CRC_, 0, MMTREE_HEADER_CRC_);
        mmtree_check_crc_(game, MMTREE_BODY_CRC_, MMTREE_BODY_, length);
        mmtree_read_header_(game);
    } else {
        game->end = 0;
    }
    game->root = mmtree_read_size_(game, MMTREE_NODES_OFFSET_);
    size_t end = mmtree_read_size_(game, MMTREE_NODES_LENGTH_) + game->root;
    if (end > game->end)
        end = 0;
    game->end = end;
    return mmtree_start(game);
}

/* Check every byte of a tree, and start a game. Gives MMTREE_GUESS or MMTREE_BAD_TREE. The bytes are not copied. */
static inline mmtree_result mmtree_open(mmtree_cursor *game, const uint8_t *bytes, size_t length)
{
    game->bytes = MMTREE_ADDRESS_(bytes);
    return mmtree_check_(game, length);
}

#endif
