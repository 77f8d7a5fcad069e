from .analysis import Analysis as Analysis
from .analysis import analyze as analyze
from .corrections import NothingFits as NothingFits
from .hints import Hint as Hint
from .hints import advise as advise
