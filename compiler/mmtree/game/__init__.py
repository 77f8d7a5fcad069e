"""The game: its codes, and how a guess is scored."""

from mmtree_lookup.core import MAX_TURNS as MAX_TURNS
from mmtree_lookup.feedback import FEEDBACK_RULES as FEEDBACK_RULES
from mmtree_lookup.feedback import Feedback as Feedback
from mmtree_lookup.feedback import Reply as Reply
from mmtree_lookup.feedback import Turn as Turn
from mmtree_lookup.feedback import spell_reply as spell_reply
from mmtree_lookup.feedback import spell_turn as spell_turn
from mmtree_lookup.feedback import upper as upper

from .arguments import SYMBOLS as SYMBOLS
from .arguments import plain_name as plain_name
from .lists import read_list as read_list
from .replies import why_never as why_never
from .rules import ALL as ALL
from .rules import BLANK as BLANK
from .rules import GAMES as GAMES
from .rules import MAX_LEGAL_GUESSES as MAX_LEGAL_GUESSES
from .rules import MAX_PEGS as MAX_PEGS
from .rules import RULE_ARGUMENTS as RULE_ARGUMENTS
from .rules import Rules as Rules
from .rules import as_rules as as_rules
from .rules import score as score
