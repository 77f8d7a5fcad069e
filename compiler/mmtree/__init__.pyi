from .coach.analysis import Analysis as Analysis
from .coach.analysis import analyze as analyze
from .coach.corrections import NothingFits as NothingFits
from .coach.hints import Hint as Hint
from .coach.hints import advise as advise
from .errors import BadInput as BadInput
from .errors import BadTree as BadTree
from .errors import Infeasible as Infeasible
from .formats.importing import import_paths as import_paths
from .formats.sources import load as load
from .formats.targets import export as export
from .formats.targets import save as save
from .game import Rules as Rules
from .game import score as score
from .progress import Progress as Progress
from .search.building import build as build
from .search.proving import verify as verify
from .tree import Tree as Tree

__version__: str
