"""Take off what a pasted game has besides its turns: comments, headings, numbers, or the layout of a Wordle share."""

import re

from ..errors import BadInput
from ..game import MAX_TURNS, Rules, upper
from .readings import likely_replies, readings_of
from .vocabulary import REPLY_WORDS, TURN_WORDS

FIRST_LABEL = re.compile(rf"(?i)((?:{TURN_WORDS}) ?#? ?|[#(\[]|)([0-9]{{1,2}})\b( ?[-.:)\]]{{0,2}})([\s,;|]*)")
# A turn's number may follow a #, and a spreadsheet's error in place of a guess starts with one.
COMMENT = r"(?m)^[ \t]*(#(?!\d|N/A\b|[A-Z/0]+[!?]).*|```\w*)$"
# With the line that markdown puts under them.
HEADINGS = re.compile(rf"(?i)\W*(?:(?:{TURN_WORDS})\W+)?guess\W+([a-z]+)(?:[^\w\n]+([a-z]+))?[^\w\n]*\n(?:[-|: ]+\n)?")
SHARE_HEADING = re.compile(r"\b[^\W\d]+ #?\d[\d,.' ]{0,9} (?:[^\w\s]{1,4} ?)?[\dX]/\d+\*?|https?://\S+")


def without_comments(argument: str) -> str:
    """Only where its lines are whole. Once the shell has split them, the end of a comment is lost."""
    return re.sub(COMMENT, "", argument) if "\n" in argument else argument


def bare_turns(text: str, rules: Rules) -> str:
    """Raises BadInput for a share without its guesses."""
    text = _without_headings(text, rules)
    if re.match(r"[-*●]\s", text):
        text = re.sub(r"(?m)^[ \t]*[-*●]\s", "", text)
    text = _without_numbers(text, rules)
    if not rules.scoring.has_marks:
        return text
    # Some solvers put a dot after each guess and each reply.
    dotted = rf"(?i)(?<!\w)(\w{{{rules.pegs}}})\.([gybwx012]{{{rules.pegs}}})(?:\.|(?!\S))"
    return _from_share(re.sub(dotted, r"\1=\2 ", text), rules)


def _without_headings(text: str, rules: Rules) -> str:
    """A table's headings are dropped only if they show that black comes before white."""
    table = HEADINGS.match(text)
    if not table:
        return text
    first, second = table.groups()
    if second:
        is_usual = likely_replies(readings_of(f"0 {first} 1 {second}", rules.scoring)) == [(0, 1)]
    else:
        is_usual = bool(re.fullmatch(f"(?i){REPLY_WORDS}", first))
    return text[table.end() :].lstrip("| ") if is_usual else text


def _without_numbers(text: str, rules: Rules) -> str:
    """If the first turn has a number, the next numbers are sought in the same style, and each starts a line."""
    first, pegs = FIRST_LABEL.match(text), rules.pegs
    if not first:
        return text
    before, number, after, gap = first.groups()
    is_marked = before.strip("([") or (after.strip(" -") and gap and pegs > 1)
    # A bare number could be a peg, unless a whole guess in one piece follows it.
    guess = r"\W*\w(?![.:)])|[^\x00-\x7f]" if is_marked else rf"[\s,;|]*\w{{{max(pegs, 2)}}}\b"
    if not re.match(guess, text[first.end() :]) or not (is_marked or int(number) == 1):
        return text
    lines: list[str] = []
    rest = text[first.end() :]
    while len(lines) <= MAX_TURNS:
        count = int(number) + len(lines) + 1
        label = rf"{re.escape(before)}0?{count}\b{re.escape(after.rstrip())}" + r"[\s,;|]" * bool(gap)
        searches = (re.search(rf"(?i){start}{label}(?=\s*(?:{guess}))", rest) for start in (r"\n[ \t]*", r"[\s,;]"))
        following = next(filter(None, searches), None)
        if not following:
            break
        lines.append(rest[: following.start()])
        rest = rest[following.end() :]
    return "\n".join([*lines, rest]) if lines or not _could_be_turn(first, rules) else text


def _could_be_turn(label: re.Match[str], rules: Rules) -> bool:
    """In a game of words, `guess 0` or `round 1` is a guess and its reply, but `guess 1:` is a label."""
    word, number, after, gap = label[1].strip(), *label.groups()[1:]
    if not rules.has_lists or rules.scoring.has_marks or not word.isalpha() or len(word) != rules.pegs:
        return False
    is_punctuated = after.strip() and "\n" not in gap and not label.string[label.end() :][:1].isdigit()
    return int(number) != 1 or (not is_punctuated and upper(word, rules.symbols) in rules.guess_codes())


def _from_share(text: str, rules: Rules) -> str:
    """A share has rows of squares. The guesses are added before or after each row, or all in one place."""
    text = SHARE_HEADING.sub(" ", text)
    words = re.findall(r"[^\s,;:=|<>!*()\-]+", text)
    rows = [word for word in words if not word.isascii() and readings_of(word, rules.scoring)]
    guesses = [word for word in words if word not in rows]
    if rows and not guesses and not re.search("[=:]", text):
        raise BadInput("the squares do not say what was guessed: put each guess beside its row")
    if rows and len(guesses) == len(rows) and all(len(guess) == rules.pegs for guess in guesses):
        return "\n".join(map("=".join, zip(guesses, rows, strict=True)))
    return text
