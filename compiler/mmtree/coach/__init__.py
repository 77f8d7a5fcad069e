"""Help a person at the board: give hints off the tree, and find a mistaken reply."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
