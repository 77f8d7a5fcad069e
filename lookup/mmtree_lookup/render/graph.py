"""A tree as DOT nodes and edges, for people who lay it out or read it with their own tools."""

import html
from collections.abc import Callable, Iterator
from itertools import count

import graphviz

from ..palette import Color
from ..phrases import counted
from .engine import literal
from .pegs import MARK_TILES, Pieces, tooltip
from .style import Style
from .view import Step


def dot_lines(
    root: Step, children: Callable[[Step], list[Step]], pieces: Pieces, style: Style, title: str
) -> Iterator[str]:
    """Lines are given as the tree is walked, so that its size does not matter."""
    font = {"fontname": "Helvetica", "fontsize": "12", "fontcolor": style.color("ink")}
    ground, line = "transparent" if style.bare else style.color("ground"), style.color("line")
    page = {"rankdir": "LR", "ordering": "out", "nodesep": "0.06", "bgcolor": ground, "pad": "0.2", "labelloc": "t"}
    card = {"shape": "box", "style": "rounded,filled", "height": "0", "margin": "0.06,0.02"}
    graph = graphviz.Digraph(
        comment="drawn by mmtree",
        graph_attr={"label": literal(f"{title} (* cannot be the secret)".strip()), **page, **font},
        node_attr={"fillcolor": style.color("card"), "color": line, **card, **font},
        edge_attr={"color": line, "arrowhead": "none", "tailport": "e", "headport": "w"},
    )
    *head, closing_brace = graph
    yield from head
    names = (f"n{number}" for number in count())
    pending = [(root, "")]
    while pending:
        step, parent = pending.pop()
        name, node = next(names), step.node
        pen = {"color": style.color("accent"), "penwidth": "2.5"} if step.played else {}
        facts = {"guess": node.guess, "remaining": str(node.remaining)}
        # A whole tree goes without tooltips, which would double its size.
        tip = {"tooltip": literal(tooltip(step, pieces).replace("\n", ". "))} if root.children else {}
        graph.node(name, _label(step, pieces, style), **facts, **tip, **pen)
        if parent:
            graph.edge(parent, name, reply=step.reply, **pen)
        if step.rest:
            secrets = sum(child.node.remaining for child in step.rest)
            words = f"{counted(len(step.rest), 'other reply')}, {secrets:,} left"
            graph.node(f"{name}_rest", words, remaining=str(secrets))
            graph.edge(name, f"{name}_rest")
        yield from graph.body
        graph.body.clear()
        pending += [(child, name) for child in reversed(children(step))]
    yield closing_brace


def _label(step: Step, pieces: Pieces, style: Style) -> str:
    def cell(symbol: str, color: Color, has_border: bool = False) -> str:
        border = f' border="1" color="{style.color("line")}"' if has_border else ""
        text = f'<font color="{style.color(color.ink)}">{html.escape(symbol)}</font>'
        return f'<td width="18" bgcolor="{style.color(color.fill)}"{border}>{text}</td>'

    node = step.node
    cells: list[str] = []
    if step.reply:
        if pieces.rule.has_marks:
            cells += map(cell, step.history[-1][0], (MARK_TILES[mark] for mark in step.reply))
        cells.append(f"<td>{step.reply}</td>")
    cells += (cell(symbol, pieces.colors[symbol], pieces.is_tiled) for symbol in node.guess)
    more = f", at most {counted(step.more, 'more guess')}" if step.more else ""
    cells.append(f"<td>{'' if node.could_be_secret else '*'} {node.remaining:,} left{more}</td>")
    return f'<<table border="0"><tr>{"".join(cells)}</tr></table>>'
