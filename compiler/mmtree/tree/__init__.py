"""A compiled strategy in memory."""

from .tree import CUT_SHORT, Tree, Unread, check_name, renamed, walk
