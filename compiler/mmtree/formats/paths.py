"""The `paths` format: one whole game a line, as in `1122=1,0 1344=0,1 3526=4,0`."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from mmtree_lookup import BadTree

from ..errors import BadInput
from ..game import MAX_TURNS, Rules, Turn, spell_reply, spell_turn
from ..game.tables import cells_of
from ..kernel.interface import entry
from ..notation.histories import plain_turn, read_history
from ..progress import Stage
from ..recipe import IMPORTED, Recipe
from ..tree import CUT_SHORT, Tree
from ..tree.layout import numberer, pack
from ..tree.unpacking import unpack
from ..tree.verify import verify

MAX_LINE = 100_000


def write(tree: Tree) -> Iterator[str]:
    if not tree.finished:
        yield f"# {CUT_SHORT}\n"
    replies, win = list(map(spell_reply, tree.rules.scoring.replies)), tree.rules.scoring.win_index
    # For each depth, the game so far, up to the reply.
    games = [""]
    for depth, reply, guess, _, mask in unpack(tree.rules, tree.packed):
        games[depth:] = [f"{games[depth - 1]}{replies[reply]} {guess}=" if depth else f"{guess}="]
        if mask >> win:
            yield f"{games[depth]}{replies[win]}\n"


def read(lines: Iterable[tuple[int, str]], rules: Rules, stem: str) -> Tree:
    """From numbered lines. Raises BadTree with the first that is false, or with a secret that none finds."""
    games = _Games(rules)
    try:
        games.read(lines)
        tree = Tree(f"{rules.name}/{stem}", rules, Recipe(IMPORTED), pack(rules, games.outline()))
        verify(tree)
    except BadTree:
        # Scoring a whole tree at once is quick. Only a fault is worth scoring it again, line by line.
        games.check_each()
        raise
    return tree


class _Games:
    """Games, merged into a tree as they are read. A path is a text with a character for the index of each reply."""

    def __init__(self, rules: Rules):
        self._rules = rules
        self._number = numberer(rules)
        self._steps = {spell_reply(reply): chr(index) for index, reply in enumerate(rules.scoring.replies)}
        # Many programs write B for a grey mark.
        self._steps |= {reply.replace("-", "B"): step for reply, step in self._steps.items()}
        self._win = chr(rules.scoring.win_index)
        # By the path that leads to it, the number of each guess.
        self._guesses: dict[str, int] = {}
        # By its whole path, the line of each game.
        self._lines: dict[str, int] = {}

    def read(self, lines: Iterable[tuple[int, str]]) -> None:
        read_turn, stage = lru_cache(1 << 14)(self._read_turn), Stage("reading", self._rules.secret_count)
        for number, line in lines:
            try:
                if len(line) >= MAX_LINE:
                    raise BadInput(f"it reaches the limit of {MAX_LINE:,} characters: write one game a line")
                text = line.partition("#")[0]
                try:
                    game = list(map(read_turn, text.split()))
                except BadInput:
                    game = self._read_freely(text, read_turn)
                if game:
                    self._add(game, number)
                    stage.advance()
            except BadInput as fault:
                # A fault in the very first game most often means that the file is for other rules.
                doubt = "" if self._lines else f" (it was read as {self._rules.name}: check the rules)"
                raise BadTree(f"line {number}: {fault}{doubt}") from None
            # One of them is false by now, and the lines may never end.
            if len(self._lines) > self._rules.secret_count:
                return
        self._check_complete()

    def outline(self) -> bytes:
        # Sorted, the paths put each parent first, and its children in order.
        guesses, lines, win = self._guesses, self._lines, self._win
        return b"".join(
            [entry(guesses[path], len(path), ord(path[-1:] or "\0"), path + win in lines) for path in sorted(guesses)]
        )

    def check_each(self) -> None:
        """Raise BadTree for the first game so far that is false in itself."""
        stage = Stage("looking for the fault", len(self._lines))
        for path, line in self._lines.items():
            game = self._turns([(self._guesses[path[:turn]], step) for turn, step in enumerate(path)])
            try:
                _check_game(self._rules, game)
            except BadInput as fault:
                raise BadTree(f"line {line}: {fault}") from None
            stage.advance()

    def _read_turn(self, word: str) -> tuple[int, str]:
        guess, _, reply = word.partition("=")
        try:
            return self._number(guess), self._steps[reply]
        except KeyError:
            if step := self._steps.get(reply.upper()):
                return self._number(self._rules.legal_guess(guess[:40])), step
            return self._numbered(plain_turn(word, self._rules))

    def _read_freely(self, text: str, read_turn: Callable[[str], tuple[int, str]]) -> list[tuple[int, str]]:
        """A game that is not spelled plainly. If it has no replies, its last guess is the secret."""
        rules = self._rules
        try:
            if "=" in text:
                return list(map(read_turn, re.sub(r"\s?([=,])\s?", r"\1", " ".join(text.split())).split()))
            guesses = [rules.legal_guess(cell[:40]) for cell in cells_of(text)]
            return [self._numbered((guess, rules.scoring.score(guess, guesses[-1]))) for guess in guesses]
        except BadInput:
            with suppress(ValueError):
                return list(map(self._numbered, read_history([text], rules, any_order=True)))
            raise

    def _numbered(self, turn: Turn) -> tuple[int, str]:
        return self._number(turn[0]), chr(self._rules.scoring.index(turn[1]))

    def _turns(self, game: list[tuple[int, str]]) -> list[Turn]:
        return [(self._rules.spell(guess), self._rules.scoring.replies[ord(step)]) for guess, step in game]

    def _add(self, game: list[tuple[int, str]], line: int) -> None:
        guesses, path = self._guesses, ""
        for guess, step in game[: MAX_TURNS + 1]:
            if guesses.setdefault(path, guess) != guess:
                _check_game(self._rules, turns := self._turns(game))
                ours, theirs = turns[len(path)][0], self._rules.spell(guesses[path])
                raise BadInput(
                    f"guess {len(path) + 1} is {ours}, but line {self._line_through(path)} plays {theirs} "
                    "after the same history"
                )
            path += step
        if path.find(self._win, 0, MAX_TURNS) != len(game) - 1 or self._lines.setdefault(path, line) != line:
            _check_game(self._rules, turns := self._turns(game))
            raise BadInput(f"the secret {turns[-1][0]} was found already, on line {self._lines[path]}")

    def _line_through(self, path: str) -> int:
        return next(line for whole, line in self._lines.items() if whole.startswith(path))

    def _check_complete(self) -> None:
        rules = self._rules
        if not self._lines:
            raise BadTree("it holds no game: write one a line, as in 1122=1,0 1344=0,1 3526=4,0")
        if len(self._lines) >= rules.secret_count:
            return
        found = {self._guesses[path[:-1]] for path in self._lines}
        secret = next(code for code in rules.secret_codes() if self._number(code) not in found)
        path, turns = "", []
        while path in self._guesses:
            guess = rules.spell(self._guesses[path])
            reply = rules.scoring.score(guess, secret)
            turns.append(spell_turn((guess, reply)))
            path += self._steps[spell_reply(reply)]
        raise BadTree(
            f"it finds {len(found):,} of the {rules.secret_count:,} secrets of {rules.name}. No line finds {secret}, "
            f"which parts from line {self._line_through(path[:-1])} at {' '.join(turns)}: "
            "add the missing games, or check the rules"
        )


def _check_game(rules: Rules, game: list[Turn]) -> None:
    (secret, last_reply), win = game[-1], rules.scoring.win
    if len(game) > MAX_TURNS:
        raise BadInput(f"{len(game)} turns are past the limit of {MAX_TURNS}")
    for guess, _ in game:
        rules.legal_guess(guess)
    if last_reply != win:
        raise BadInput(
            f"the game ends at {spell_turn(game[-1])}, without a win: its last reply must be {spell_reply(win)}"
        )
    if reason := rules.why_no_secret(secret):
        raise BadInput(f"{secret} can be a guess but not the secret, since {reason}")
    for turn in game[:-1]:
        truth = turn[0], rules.scoring.score(turn[0], secret)
        if turn[1] == win:
            raise BadInput(f"the game goes on after its win, {spell_turn(turn)}: write one game a line")
        if turn != truth:
            raise BadInput(f"{spell_turn(turn)} is false: the secret {secret} gives {spell_turn(truth)}")
