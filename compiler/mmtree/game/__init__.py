"""The game: its codes, and how a guess is scored."""

from mmtree_lookup.core import MAX_TURNS
from mmtree_lookup.feedback import FEEDBACK_RULES, Feedback, Reply, Turn, spell_reply, spell_turn, upper

from .arguments import SYMBOLS, plain_name
from .lists import read_list
from .replies import why_never
from .rules import ALL, BLANK, GAMES, MAX_LEGAL_GUESSES, MAX_PEGS, RULE_ARGUMENTS, Rules, as_rules, score
