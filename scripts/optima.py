"""Rebuild the table in docs/optima.md, and docs/optima.csv, with `mmtree table`.

python scripts/optima.py [FILE.sqlite]    keeps the trees in that file, so that a second run goes on from the first
"""

import argparse
import csv
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

PAGE = Path(__file__).parents[1] / "docs" / "optima.md"
PUBLISHED = Path(__file__).with_name("published.csv")

# For each number of pegs, the most colours that are solved in ten minutes of CPU.
LEAST_TOTAL = {2: 36, 3: 17, 4: 11, 5: 7, 6: 4, 7: 3, 8: 3, 9: 2}
LEAST_MAX = {2: 36, 3: 36, 4: 10, 5: 7, 6: 5, 7: 4, 8: 3, 9: 2}
# Games of more colours, which have no published figures, go in the CSV.
COLORS_ON_PAGE = 15

Game = tuple[int, int]


def solve(most_colors: dict[int, int], flags: str, database: str) -> dict[Game, dict[str, Any]]:
    trees: dict[Game, dict[str, Any]] = {}
    for pegs, most in most_colors.items():
        command = f"table --pegs {pegs} --colors 2-{most} {flags} --json -o".split()
        figures = json.loads(subprocess.check_output([sys.executable, "-m", "mmtree", *command, database]))
        if not all(tree["finished"] for tree in figures):
            sys.exit("a search was cut short")
        trees |= {(pegs, colors): tree for colors, tree in zip(range(2, most + 1), figures, strict=True)}
    return trees


def table(totals: dict[Game, dict[str, Any]], maxima: dict[Game, dict[str, Any]]) -> str:
    with PUBLISHED.open(newline="") as file:
        published = {(int(row["pegs"]), int(row["colors"])): row for row in csv.DictReader(file)}

    def cell(game: Game) -> str:
        if game not in totals and game not in maxima:
            return ""
        ours = f"{totals[game]['total']:,}" if game in totals else "?"
        ours += f" ({maxima[game]['max'] if game in maxima else '?'})"
        theirs = published.get(game)
        return f"{ours}<br>*{int(theirs['total']):,} ({theirs['max']})*" if theirs else ours

    pegs, colors = (sorted(set(numbers)) for numbers in zip(*totals, *maxima, strict=True))
    rows = [["colours", *(f"{count} pegs" for count in pegs)], ["--:"] * (1 + len(pegs))]
    rows += [[str(count), *(cell((each, count)) for each in pegs)] for count in colors if count <= COLORS_ON_PAGE]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def more_colors(totals: dict[Game, dict[str, Any]], maxima: dict[Game, dict[str, Any]]) -> str:
    lines = ["pegs,colors,total,max\n"]
    for game in sorted(totals.keys() | maxima.keys()):
        pegs, colors = game
        if colors > COLORS_ON_PAGE:
            total, worst = totals.get(game, {}).get("total", ""), maxima.get(game, {}).get("max", "")
            lines.append(f"{pegs},{colors},{total},{worst}\n")
    return "".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("database", nargs="?", default="optima.sqlite", metavar="FILE.sqlite")
    database = parser.parse_args().database
    totals = solve(LEAST_TOTAL, "--strategy optimal", database)
    # `least` is proved whatever the strategy, and the narrowest search then adds the least time.
    maxima = solve(LEAST_MAX, "--strategy lookahead --width 1 --max-guesses least", database)
    page = PAGE.read_text("utf-8")
    PAGE.write_text(re.sub(r"(?m)^\| colours \|.*\n(\|.*\n)*", table(totals, maxima), page), "utf-8")
    PAGE.with_suffix(".csv").write_text(more_colors(totals, maxima), "utf-8")


if __name__ == "__main__":
    main()
