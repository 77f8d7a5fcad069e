"""Pictures of trees, as SVG, PNG, PDF or DOT.

book = mmtree_lookup.open("classic-minimax.msgpack")
draw(book, title="Knuth's strategy").save("knuth.svg")
"""

from .charts import chart
from .engine import GraphvizError
from .picture import Picture
from .trees import draw
from .view import TooLarge

__all__ = ["GraphvizError", "Picture", "TooLarge", "chart", "draw"]
