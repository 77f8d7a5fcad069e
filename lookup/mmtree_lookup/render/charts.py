"""The guess distributions of several trees, one above another on the same scale."""

from collections.abc import Mapping
from typing import Any

from ..errors import BadInput
from ..phrases import counted
from .picture import Picture
from .shapes import BOLD, Box, Disc, Drawing, Group, LegendEntry, Shape, Text, text_width, wrapped
from .style import MIN_ROOM, Style, Theme

HEADING = 34
# A card has its bars on a floor, which is lower for each line of the name.
FLOOR, LINE, FOOT, GAP = 54, 15, 8, 7
MAX_NAME = 280
CUT_SHORT = " (cut short)"


def chart(
    distributions: Mapping[str, Any],
    *,
    title: str | None = None,
    fit: str | None = None,
    bare: bool = False,
    theme: Theme = "light",
) -> Picture:
    """Chart how many secrets each named tree finds on guess 1, 2, and so on.

        chart({"minimax": [1, 6, 62, 533, 694]}).save("guesses.svg")

    The compiler's Trees will do in place of the distributions, or of the whole mapping. The rest is as in `draw`.
    Raises ValueError if there is nothing to chart, or TooLarge.
    """
    rows = _rows(distributions)
    if not rows or not all(sum(counts) > 0 and min(counts) >= 0 for _, counts in rows):
        raise BadInput("a chart needs one distribution or more, each a list of counts that are not all 0")
    title = "Guesses needed" if title is None else str(title)
    subtitle = "Secrets found on each guess. A bar's height is its share of the tree's secrets."
    return Picture(title, subtitle, Style.of(fit, bare, theme), lambda style: _draw(rows, style))


def _rows(given: Any) -> list[tuple[str, list[int]]]:
    rows = []
    try:
        trees = [given] if hasattr(given, "distribution") else given
        for name, tree in given.items() if hasattr(given, "items") else [(tree.name, tree) for tree in trees]:
            mark = "" if getattr(tree, "finished", True) or CUT_SHORT in str(name) else CUT_SHORT
            rows.append((f"{name}{mark}", [int(count) for count in getattr(tree, "distribution", tree)]))
    except (AttributeError, TypeError, ValueError):
        raise BadInput(f"a chart takes {{name: distribution}} or a list of trees, not {given!r:.80}") from None
    return rows


def _draw(rows: list[tuple[str, list[int]]], style: Style) -> Drawing:
    """With no room for words beside the bars, a tree's name and mean go above them."""
    turns = max(len(counts) for _, counts in rows)
    tallest = max(max(counts) / sum(counts) for _, counts in rows)
    is_wide, pad = style.has_words and style.room >= MIN_ROOM, 2 * style.pad
    names = max(160, min(MAX_NAME, max(text_width(name, BOLD * 13) for name, _ in rows)))
    left, bar, name_y = (names + 2 * pad, 50, 21) if is_wide else (pad, 34, 12)
    widest = text_width(f"{max(max(counts) for _, counts in rows):,}", style.small) if style.has_notes else 0
    room = max(style.room, 200) - left - pad if style.fit else min(84 * turns, 560)
    pitch = max(widest + 4, 20, room / turns)
    width = left + turns * pitch + pad

    def middle(turn: float) -> float:
        return left + (turn - 0.5) * pitch

    shapes: list[Shape] = [Text(middle((turns + 1) / 2), 5, "FOUND ON GUESS", "label", style.tiny, "middle", bold=True)]
    shapes += [Text(middle(turn), 22, str(turn), "label", 12, "middle", bold=True) for turn in range(1, turns + 1)]
    top = HEADING
    for name, counts in rows:
        secrets, total = sum(counts), sum(turn * found for turn, found in enumerate(counts, 1))
        worst = max(turn for turn, found in enumerate(counts, 1) if found)
        mean = f"mean {total / secrets:.4f}"
        lines = wrapped(name, names if is_wide else width - 2 * pad - text_width(mean) - 6, BOLD * 13)
        floor = FLOOR + LINE * max(1, len(lines))
        row: list[Shape] = [
            Box(0, 0.5, width, floor + FOOT, "card", "border", 7),
            Box(left, floor, turns * pitch, 1, "line"),
        ]
        row += [Text(pad, name_y + LINE * place, line, size=13, bold=True) for place, line in enumerate(lines)]
        if is_wide:
            row.append(Text(pad, floor - 28, f"{mean}, at most {worst}"))
            row.append(Text(pad, floor - 11, f"{counted(total, 'guess')} in all", "note", style.small))
        else:
            row.append(Text(width - pad, name_y, mean, anchor="end"))
        for turn, found in enumerate(counts, 1):
            if found:
                height = max(1, round(bar * found / secrets / tallest))
                parts: list[Shape] = [Box(middle(turn) - 0.4 * pitch, floor - height, 0.8 * pitch, height, "accent")]
                if style.has_notes:
                    parts.append(Text(middle(turn), floor - height - 8, f"{found:,}", "ink", style.small, "middle"))
                words = f"{name}: {counted(found, 'secret')} found on guess {turn} ({found / secrets:.1%})"
                row.append(Group(parts, tooltip=words, attributes={"class": "bar"}))
        row.append(_mean_mark(middle(total / secrets), floor + 2))
        shapes.append(Group(row, 0, top, name))
        top += floor + FOOT + GAP
    legend = [LegendEntry("the mean", [_mean_mark(4, 0)], 8)]
    return Drawing(shapes, width, top - GAP + 1, legend)


def _mean_mark(x: float, y: float) -> Shape:
    return Disc(x, y, 4, "#e69f00", "ink")
