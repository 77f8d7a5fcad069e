"""Compile a whole Mastermind strategy into a decision tree.

tree = mmtree.build(mmtree.Rules(pegs=4, colors=6), strategy="entropy")
mmtree.save(tree, "entropy.msgpack")
"""

import lazy_loader

__version__ = "0.3.0"
# The names of __init__.pyi are imported on first use, so that a lookup does not wait for the compiler or for numpy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
