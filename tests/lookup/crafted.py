"""Trees put together byte by byte, with right CRCs whatever else is wrong."""

import struct
from binascii import crc32

from mmtree_lookup.core import BLOCK, HEADER, HEADER_END, MAGIC, OVERLAP


def node(guess, mask, remaining, *slots, widths=(1, 1, 1, 1)):
    fields = [*zip((guess, mask, remaining), widths, strict=False), *((slot, widths[3]) for slot in slots)]
    return b"".join(value.to_bytes(width, "little") for value, width in fields)


def leaf(guess):
    return guess << 1 | 1


def jump(distance):
    return distance << 1


# Two pegs of AB. Play AA; on 0,0 it is BB; on 1,0 play AB, and on 0,2 it is BA.
TINY = node(0, 0b100101, 4, leaf(3), jump(5)) + node(1, 0b101000, 2, leaf(2))


def craft(nodes=TINY, widths=(1, 1, 1, 1), symbols=b"AB", magic=MAGIC, **changes):
    """A file with no description, which no runtime reads."""
    blocks = [nodes[start : start + BLOCK + OVERLAP] for start in range(0, len(nodes), BLOCK)]
    body = nodes + b"".join(crc32(block).to_bytes(4, "little") for block in blocks)
    game = {"version": 1, "pegs": 2, "symbol_count": len(symbols), "flags": 0}
    places = {
        "nodes_offset": HEADER_END,
        "nodes_length": len(nodes),
        "checks_offset": HEADER_END + len(nodes),
        "file_length": HEADER_END + len(body),
        "body_crc": crc32(body),
    }
    assert changes.keys() <= game.keys() | places.keys()
    game, places = ([changes.get(name, value) for name, value in fields.items()] for fields in (game, places))
    head = magic + struct.pack(HEADER, *game, *widths, symbols, *places, 0)[:-4]
    return head + crc32(head).to_bytes(4, "little") + body


def flip(data, offset, bit=0):
    return data[:offset] + bytes([data[offset] ^ 1 << bit]) + data[offset + 1 :]
