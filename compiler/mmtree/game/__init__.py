"""The game: its codes, and how a guess is scored."""

from mmtree_lookup.core import MAX_TURNS
from mmtree_lookup.feedback import FEEDBACK_RULES, Feedback, Reply, Turn, spell_reply, spell_turn, upper
from mmtree_lookup.rules import ALL, BLANK, MAX_LEGAL_GUESSES, MAX_PEGS, SWITCHES, SYMBOLS, plain_name

from .lists import CodeList, as_text, read_list
from .rules import GAMES, RULE_ARGUMENTS, Rules, as_rules, score, why_never
