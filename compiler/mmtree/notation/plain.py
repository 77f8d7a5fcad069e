from .histories import checked as checked
from .histories import plain_history as plain_history
from .histories import plain_turn as plain_turn
