"""A tree as DOT nodes and edges, for people who lay it out or read it with their own tools."""

import html
from collections.abc import Callable, Iterator
from itertools import count

import graphviz

from ..feedback import spell_reply
from ..palette import MARKS, Color
from ..plurals import counted
from .engine import literal
from .pegs import Board, tooltip
from .shapes import BLUE, INK, LINE, PAPER, WHITE
from .view import Step


def dot_lines(root: Step, children: Callable[[Step], list[Step]], board: Board, title: str) -> Iterator[str]:
    """Lines are given as the tree is walked, so that its size does not matter."""
    font = {"fontname": "Helvetica", "fontsize": "12", "fontcolor": INK}
    page = {"rankdir": "LR", "ordering": "out", "nodesep": "0.06", "bgcolor": PAPER, "pad": "0.2", "labelloc": "t"}
    card = {"shape": "box", "style": "rounded,filled", "height": "0", "margin": "0.06,0.02"}
    graph = graphviz.Digraph(
        graph_attr={"label": literal(f"{title} (* cannot be the secret)"), **page, **font},
        node_attr={"fillcolor": WHITE, "color": LINE, **card, **font},
        edge_attr={"color": LINE, "arrowhead": "none", "tailport": "e", "headport": "w"},
    )
    *head, closing_brace = graph
    yield from head
    names = (f"n{number}" for number in count())
    pending = [(root, "")]
    while pending:
        step, parent = pending.pop()
        name, node = next(names), step.node
        style = {"color": BLUE, "penwidth": "2.5"} if step.played else {}
        facts = {"guess": node.guess, "remaining": str(node.remaining)}
        # A whole tree goes without tooltips, which would double its size.
        tip = {"tooltip": literal(tooltip(step, board).replace("\n", ". "))} if root.children else {}
        graph.node(name, _label(step, board), **facts, **tip, **style)
        if parent and step.reply is not None:
            graph.edge(parent, name, reply=spell_reply(step.reply), **style)
        yield from graph.body
        graph.body.clear()
        pending += [(child, name) for child in reversed(children(step))]
    yield closing_brace


def _label(step: Step, board: Board) -> str:
    node = step.node
    cells: list[str] = []
    if step.reply is not None:
        reply = spell_reply(step.reply)
        if board.rule.has_marks:
            cells += map(_cell, step.history[-1][0], (MARKS[mark] for mark in reply))
        cells.append(f"<td>{reply}</td>")
    cells += (_cell(symbol, board.colors[symbol], board.is_tiled) for symbol in node.guess)
    more = f", at most {counted(step.more, 'more guess')}" if step.more else ""
    cells.append(f"<td>{'' if node.could_be_secret else '*'} {node.remaining:,} left{more}</td>")
    return f'<<table border="0"><tr>{"".join(cells)}</tr></table>>'


def _cell(symbol: str, color: Color, has_border: bool = False) -> str:
    border = f' border="1" color="{LINE}"' * has_border
    return f'<td width="18" bgcolor="{color.fill}"{border}><font color="{color.ink}">{html.escape(symbol)}</font></td>'
