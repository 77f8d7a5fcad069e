"""Names that would be code, if an export took them for anything but text."""

from dataclasses import replace

import mmtree

NAMES = [
    '*/ int broken = ; /* "',
    "line\n#error broken\nraise SystemExit(1)\rthrow 1\u2028throw 1",
    "splice \\",
    "trigraph ??/",
    "\"\"\"; raise SystemExit(1) # ''' `${throw 1}`",
    "</script><!--",
    "-*- coding: utf-7 -*- +AAo-1/0",
    "木 \0 \x1b[2J \U0001f332",
    "",
    "9" * 300,
]


def tiny(name="tiny", **rules):
    return replace(mmtree.build(mmtree.Rules(**{"pegs": 2, "colors": 3} | rules), "simple"), name=name)
