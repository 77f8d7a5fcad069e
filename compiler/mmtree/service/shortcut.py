"""Answer the usual request, a plainly spelled history on the tree in any colours, on the event loop before routing."""

from functools import lru_cache
from json.encoder import encode_basestring_ascii
from urllib.parse import unquote

from starlette.types import ASGIApp, Receive, Scope, Send

from mmtree_lookup import BadTree, ImpossibleReply, Node

from ..coach.hints import Solver
from ..errors import BadInput
from ..game import spell_reply
from ..notation.histories import plain_history
from ..tree import Tree
from .responses import CACHE, JSON, Document, as_json
from .trees import NotServed, ServedTrees

# Histories share their first turns, so the nodes on their way are kept. These take about 8 MB.
KEPT_NODES = 2**14


class Shortcut:
    """Middleware. All that it does not answer, errors included, goes on to the route, which gives the same hints."""

    def __init__(self, app: ASGIApp, trees: ServedTrees):
        self._app = app
        self._trees = trees
        self._answers = {name: _Answers(tree) for name, tree in trees.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope.get("method") == "GET" and scope["path"] == "/v1/next" and (hint := self._look_up(scope)):
            answer = Document(hint, JSON, CACHE)
        await answer(scope, receive, send)

    def _look_up(self, scope: Scope) -> bytes | None:
        # `parse_qsl` would take as long as all the rest, and `unquote` is quick once the usual escapes are gone.
        query, fields = scope["query_string"].decode("latin-1").replace("+", " "), {}
        for field in query.replace("%2C", ",").replace("%2F", "/").replace("%20", " ").split("&") if query else ():
            key, _, value = field.partition("=")
            if key in fields or key not in ("tree", "history"):
                return None
            fields[key] = unquote(value.replace("%3D", "="))
        try:
            return self._answers[self._trees.pick(fields.get("tree")).name].after(fields.get("history", ""))
        except (NotServed, BadInput, BadTree, ImpossibleReply):
            return None


class _Answers:
    def __init__(self, tree: Tree):
        self._solver, self._rules, self._root, self._max = Solver.of(tree), tree.rules, tree.book.root(), tree.max
        self._replies = {spell_reply(reply): reply for reply in tree.rules.scoring.replies}
        # Most guesses could be the secret, and so need no `why`. Their hints differ only in these four values.
        values = dict.fromkeys(["guess", "remaining", "largest_part", "turn"], "\0")
        usual = self._solver.hint([]).as_json() | values | {"could_be_secret": True, "why": None}
        self._usual = as_json(usual).decode().replace("%", "%%").replace('"\\u0000"', "%s")

    def after(self, history: str) -> bytes | None:
        """The hint's JSON, if the tree gives it. Raises ImpossibleReply."""
        turn = history.count(" ") + 2 if history else 1
        node = self._node(history) if turn <= self._max else None
        # The last secret of a list may be told with the further guesses that fit.
        if node and node.could_be_secret and (node.remaining > 1 or not self._rules.has_lists):
            largest = node.largest_part() if node.remaining > 2 else 1
            return (self._usual % (encode_basestring_ascii(node.guess), node.remaining, largest, turn)).encode()
        turns = plain_history(history, self._rules)
        hint = None if turns is None else self._solver.look_up(turns)
        return as_json(hint.as_json()) if hint else None

    def _node(self, history: str) -> Node | None:
        """Only for the tree's own guesses, spelled as mmtree spells them."""
        if not history:
            return self._root
        earlier, _, turn = history.rpartition(" ")
        guess, _, reply = turn.partition("=")
        parent = self._kept_node(earlier)
        return (
            parent.child(self._replies[reply]) if parent and guess == parent.guess and reply in self._replies else None
        )

    _kept_node = lru_cache(KEPT_NODES)(_node)
