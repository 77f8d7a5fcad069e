"""What requests may hold and what answers do hold, as the OpenAPI description tells it."""

from typing import Any, Literal

from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt

from ..game import MAX_TURNS, Rules
from .jobs import MAX_NODES


# A misspelled `history` must not pass for an empty one.
class TreeQuery(BaseModel, extra="forbid"):
    tree: str | None = Field(None, description="A name from /v1/trees. Not needed where one tree is served.")


class PositionQuery(TreeQuery):
    history: list[str] = Field([], description=f"Up to {MAX_TURNS} turns, with spaces between: `1122=1,0 1344=0,1`.")
    palette: str | None = Field(None, description="The symbols' colours, in order, such as `red,green,blue`.")


class NextQuery(PositionQuery):
    strategy: str | None = Field(None, description="A strategy in place of the tree's own, such as `optimal`.")


class PictureQuery(PositionQuery):
    depth: PositiveInt | Literal["all"] = Field(2, description=f"How many levels to draw, within {MAX_NODES:,} nodes.")
    secret: str | None = Field(None, description="Draw the game against this secret instead.")
    overview: bool = Field(False, description="Draw the shape of the whole subtree instead.")
    top: NonNegativeInt | Literal["all"] | None = Field(None, description="Draw so many of each node's branches.")
    fit: str | None = Field(None, description="A width to lay the picture out for, such as `600px` or `85mm`.")
    bare: bool = Field(False, description="Leave out the heading, the frame and the ground.")
    theme: Literal["light", "dark", "auto"] = Field("light", description="`auto` follows the page that shows it.")


class BuildQuery(BaseModel, extra="forbid"):
    """The flags of `mmtree build` of the same names."""

    pegs: int = 4
    colors: int = 6
    no_repeats: bool = False
    guess_repeats: bool = False
    blanks: bool = False
    no_leading_zero: bool = False
    feedback: str = Rules().feedback
    strategy: str = "entropy"


class Next(BaseModel):
    guess: str | None = Field(description="What to play, or null after a win.")
    remaining: int = Field(description="How many secrets fit the history.")
    largest_part: int = Field(description="The most that can remain after this guess.")
    could_be_secret: bool
    source: Literal["tree", "computed", "solved"]
    turn: int = Field(description="Counted from 1.")
    strategy: str = Field(description="What chose the guess.")
    sampled: bool
    why: str | None = Field(description="Why a guess that cannot be the secret is played.")
    finished: bool = Field(description="False if the search for this guess, or for its tree, was cut short.")
    total: int | None = Field(None, description="After a search: the guesses from here, summed over the secrets.")
    lower_bound: int | None = None
    proved_optimal: bool = False
    sure_win: bool | None = Field(None, description="Under a limit on the guesses: whether the hints still keep it.")


class Description(BaseModel, extra="allow"):
    """The figures of `mmtree stats --json`, and what a client needs to draw the tree's pegs."""

    name: str
    game: str
    strategy: str
    secrets: int
    total: int = Field(description="Guesses summed over all secrets.")
    mean: float
    max: int
    first: str
    distribution: list[int] = Field(description="How many secrets are found on guess 1, 2, and so on.")
    sampled: bool
    proved_optimal: bool
    finished: bool = Field(description="False if the search was cut short, so that a better tree may exist.")
    rules: dict[str, int | str | bool]
    colors: dict[str, dict[str, str]] = Field(description="Each symbol's `name`, `fill` and `ink`. Empty for words.")
    file: str = Field(description="The address of the tree's bytes, relative to the service's root, or a data: URL.")


class Refusal(BaseModel, extra="allow"):
    error: str = Field(description="The cause and the remedy.")
    turn: int = Field(0, description="With status 409: the first turn that nothing fits.")
    corrections: list[dict[str, Any]] = Field([], description="With status 409: changes that would mend the history.")
