"""The manual's table of optima is true where that is quick to check, and never worse than what is published."""

import csv
import re
from collections import Counter

import mmtree
from scripts import optima
from tests import oracle
from tests.manual import page

CELL = r"(?P<total>[\d,]+|\?) \((?P<max>\d+|\?)\)(?:<br>\*(?P<their_total>[\d,]+) \((?P<their_max>\d+)\)\*)?"


def cells():
    head, _, *rows = re.search(r"(?m)^\| colours \|.*\n(\|.*\n)*", page("optima.md"))[0].splitlines()
    for row in rows:
        colors, *texts = (text.strip() for text in row.strip("|").split("|"))
        for pegs, text in zip(re.findall(r"\d+", head), texts, strict=True):
            if text:
                figures = re.fullmatch(CELL, text).groupdict().items()
                known = {name: int(figure.replace(",", "")) for name, figure in figures if figure not in (None, "?")}
                yield int(pegs), int(colors), known
    for row in csv.DictReader(page("optima.csv").splitlines()):
        yield int(row["pegs"]), int(row["colors"]), {name: int(row[name]) for name in ("total", "max") if row[name]}


def test_the_small_games_are_proved_again():
    small = [(pegs, colors, known) for pegs, colors, known in cells() if colors**pegs <= 1024 and pegs < 8 > colors]
    assert len(small) > 20
    for pegs, colors, known in small:
        rules = mmtree.Rules(pegs=pegs, colors=colors)
        assert mmtree.build(rules, "optimal").total == known["total"], rules
        assert mmtree.build(rules, "lookahead", width=1, max_guesses="least").max == known["max"], rules


def test_the_script_writes_the_table_and_the_csv():
    totals, maxima = ({(p, c): known for p, c, known in cells() if figure in known} for figure in ("total", "max"))
    assert optima.table(totals, maxima) + "\n" in page("optima.md")
    assert optima.more_colors(totals, maxima) == page("optima.csv")


def test_no_published_tree_beats_a_proof():
    pairs = [
        (known[figure], known[f"their_{figure}"])
        for _, _, known in cells()
        for figure in ("total", "max")
        if {figure, f"their_{figure}"} <= known.keys()
    ]
    assert len(pairs) > 80 and all(ours <= theirs for ours, theirs in pairs)


def test_the_listed_parts_are_those_of_the_five_peg_openings():
    text, tree = page("optima.md").replace(",", ""), mmtree.load("super/optimal")
    rows = [list(map(int, row)) for row in re.findall(r"(?m)^\| (\d)(\d) \|" + r" (\d+) \|" * 4, text)]
    totals = Counter()
    for (_, reply), *rest in oracle.games_of(tree):
        totals[reply] += len(rest)
    assert {(row[0], row[1]): row[3] for row in rows} == totals
    secrets, _ = oracle.secrets_and_guesses(tree.rules)
    for opening, column in ("11234", 2), ("11223", 4):
        assert {(row[0], row[1]): row[column] for row in rows} == oracle.part_sizes(opening, secrets)
        total = len(secrets) + sum(row[column + 1] for row in rows)
        assert f"| {opening} | {total} | {total} |" in text
