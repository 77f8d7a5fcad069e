"""Fuzz what people type: `python tests/fuzz/histories.py -max_total_time=300`, with atheris installed.

Any text must be refused with BadInput, or give turns whose plain spelling reads the same and that earn a true hint.
"""

import sys
from contextlib import suppress

import atheris

import mmtree
from mmtree import NothingFits
from mmtree.coach.hints import Solver
from mmtree.game import spell_reply, spell_turn

# Last, since atheris would take all the rest of `mmtree` along, which is slow.
with atheris.instrument_imports(include=["mmtree.notation"]):
    from mmtree.notation import parser  # noqa: F401
    from mmtree.notation.codes import read_code
    from mmtree.notation.histories import read_history
    from mmtree.notation.replies import ReplyReader

TREES = [
    mmtree.build(rules, "minimax")
    for rules in [
        mmtree.Rules(),
        mmtree.Rules(pegs=1, colors=3),
        mmtree.Rules(pegs=2, colors=12, no_leading_zero=True),
        mmtree.Rules(pegs=3, symbols="RGBW", blanks=True, no_repeats=True),
    ]
]
PALETTES = [None, "red,black,blue,light blue=#87ceeb,#123,white,pink,grey,lime,navy,teal,tan"]
# One byte gives one piece, so that most inputs are nearly histories.
PIECES = [
    *["1122", "1344", "123", "12", "RGB", "rrbb", "=1,0 ", "=0,1 ", "1B2W", "red", "blue", "light", "blank", "black"],
    *["white", "bulls", "cow", "hit", "none", "win", "and", "two", "->", "\0", "\0", "\r\n", "\u2028", "\ufeff"],
    *"0011223456AaBbWwHC_  ,,==::;-+/.|()[]'\n\t●○⚫⚪🔴🟦１＝→İß²",
]


def check(data):
    provider = atheris.FuzzedDataProvider(data)
    tree, palette = provider.PickValueInList(TREES), provider.PickValueInList(PALETTES)
    if provider.ConsumeBool():
        text = provider.ConsumeUnicode(400)
    else:
        text = "".join(PIECES[byte % len(PIECES)] for byte in provider.ConsumeBytes(200))
    rules = tree.rules
    with suppress(mmtree.BadInput):
        code = read_code(text, rules, palette)
        assert len(code) == rules.pegs and set(code) <= set(rules.alphabet)
    with suppress(mmtree.BadInput):
        reply = ReplyReader(rules).read(text)
        assert ReplyReader(rules).read(spell_reply(reply)) == reply
    words, echoes = text.split("\0"), []
    try:
        history = read_history(words, rules, palette, echoes.append)
    except mmtree.BadInput as error:
        assert str(error).isprintable()
        return
    plain = [spell_turn(turn) for turn in history]
    assert read_history(plain, rules) == read_history([" ; ".join(plain)], rules, PALETTES[1]) == history
    assert all(turn in text or any(turn in echo for echo in echoes) for turn in plain)
    with suppress(NothingFits):
        advice = Solver.of(tree).hint(history)
        if advice.could_be_secret:
            assert all(mmtree.score(guess, advice.guess) == reply for guess, reply in history)


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-len_control=0", "-max_len=200"], check)
    atheris.Fuzz()
