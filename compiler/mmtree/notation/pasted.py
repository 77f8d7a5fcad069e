"""Take off what a pasted game has besides its turns: comments, headings, numbers, or the layout of a Wordle share."""

import re
from itertools import permutations, takewhile

from ..errors import BadInput
from ..game import MAX_TURNS, Feedback, Rules, upper
from ..game.tables import COMMENT, TOP_ROWS, csv_rows, delimiter_of
from .replies import likely_replies, readings_of
from .text import quoted
from .vocabulary import REPLY_WORDS, TURN_WORDS

FIRST_LABEL = re.compile(rf"(?i)((?:{TURN_WORDS}) ?#? ?|[#(\[]|)([0-9]{{1,2}})\b( ?[-.:)\]]{{0,2}})([\s,;|]*)")
GUESS_HEADINGS = ("guess", "my guess", "guesses", "word", "code")
HEADINGS = rf'(?i)(?!.*[\d=]|.*":).*\b({"|".join(GUESS_HEADINGS)})\b.*'
REPLY_HEADING = rf"(?i)({REPLY_WORDS}|mark|pattern)s?"
TURN_HEADING = rf"(?i)({TURN_WORDS})? ?(n|no\.?|number)?"
SHARE_HEADING = re.compile(r"\b[^\W\d]+ #?\d[\d,.' ]{0,9} (?:[^\w\s]{1,4} ?)?[\dX]/\d+\*?|https?://\S+")


def without_comments(argument: str) -> str:
    """Only where its lines are whole. Once the shell has split them, the end of a comment is lost."""
    return re.sub(rf"(?m)^[ \t]*({COMMENT}.*|```\w*)$", "", argument) if "\n" in argument else argument


def bare_turns(text: str, rules: Rules) -> str:
    """Raises BadInput for a share without its guesses."""
    if re.match(r"[-*●]\s", text):
        text = re.sub(r"(?m)^[ \t]*[-*●]\s", "", text)
    text = _without_numbers(text, rules)
    if not rules.scoring.has_marks:
        return text
    # Some solvers put a dot after each guess and each reply.
    dotted = rf"(?i)(?<!\w)(\w{{{rules.pegs}}})\.([gybwx012]{{{rules.pegs}}})(?:\.|(?!\S))"
    return _from_share(re.sub(dotted, r"\1=\2 ", text), rules)


def from_table(text: str, rules: Rules) -> str | None:
    """The turns of a table with headings, a line each, or None if the text is no such table. Raises BadInput."""
    lines = text.splitlines()
    top = takewhile(lambda line: not re.match(r"\s*\w+(?<!sep)=", line), lines[:-1][:TOP_ROWS])
    starts = (start for start, line in enumerate(top) if re.fullmatch(HEADINGS, line))
    return next(filter(None, (_under_headings(lines, start, rules) for start in starts)), None)


def _under_headings(lines: list[str], start: int, rules: Rules) -> str | None:
    heading, body = lines[start], without_comments("\n".join([*lines[start + 1 :], ""]))
    delimiter = delimiter_of(heading)

    def rows_of(text: str) -> list[tuple[str, ...]]:
        text = text if delimiter else "\n".join(" ".join(line.split()) for line in text.splitlines())
        return [row for _, row in csv_rows(text, delimiter or " ", "the history")]

    names = rows_of(heading.replace("#", "n "))[0]
    columns = _columns([name.lower().removeprefix("n ").strip() for name in names[: 2 * TOP_ROWS]], rules.scoring)
    # In `Guess RRBB Reply BW`, the same words are on the next line too.
    if not (columns and (rows := rows_of(body))) or any(name.isalpha() and name in rows[0] for name in names):
        return None
    # Titles are left out, so none may be a turn.
    titles = rows_of("\n".join(lines[:start]))
    if any(len(row) == len(names) and len(row[columns[0]]) == rules.pegs and row[columns[1]] for row in titles):
        return None
    numbers = [place for place, name in enumerate(names) if re.fullmatch(TURN_HEADING, name) and place not in columns]
    # Where only spaces part the cells, one that is missing would shift the others.
    least = max(columns) + 1 if delimiter else len(names)
    is_unsplit = "=" in body or (delimiter and re.search(rf"(?m)^\w{{{rules.pegs}}} \d+,\d", body))
    if is_unsplit or any(len(row) < least or any(row[len(names) :]) for row in rows):
        if [place for place in range(len(names)) if place not in numbers] == columns:
            # The columns are in the usual order, so the parser needs no headings.
            return re.sub(r"\A[-|: ]+\n", "", body).lstrip("| ")
        if re.match(COMMENT, heading.lstrip()) and len(columns + numbers) < len(names):
            return None
        raise BadInput(f"a row does not have one cell for each of the headings {quoted(heading)}")
    rows = [row for row in rows if any(row[place] for place in columns)]
    for place in numbers:
        by_turn = {int(turn[:9]): row for row in rows for turn in row[place : place + 1] if turn.isdecimal()}
        if len(by_turn) == len(rows):
            rows = [by_turn[turn] for turn in sorted(by_turn)]
    turns = []
    for guess, *reply in ([row[place] for place in columns] for row in rows):
        # An empty count is none, unless both are empty.
        turns.append(f"{guess}={','.join(count or '0' for count in reply) if any(reply) else ''}")
    return "\n".join(turns)


def _columns(names: list[str], scoring: Feedback) -> list[int]:
    """The places of the guess, and of its black and its white pegs or else its whole reply. Empty if in doubt."""
    named = [place for place, name in enumerate(names) if name]
    replies = []
    for places in permutations(named, 2 if scoring.has_pairs else 1):
        counts = " ".join(f"{count} {names[place]}" for count, place in enumerate(places, 1))
        if likely_replies(readings_of(counts, scoring)) in ([(1, 2)], [1]):
            replies.append(places)
    replies = replies or [(place,) for place in named if re.fullmatch(REPLY_HEADING, names[place])]
    guesses = [place for name in GUESS_HEADINGS for place in named if names[place] == name]
    return [guesses[0], *replies[0]] if guesses and len(replies) == 1 else []


def _without_numbers(text: str, rules: Rules) -> str:
    """If the first turn has a number, the next numbers are sought in the same style, and each starts a line."""
    first, pegs = FIRST_LABEL.match(text), rules.pegs
    if not first:
        return text
    before, number, after, gap = first.groups()
    is_marked = before.strip("([") or (after.strip(" -") and gap and pegs > 1)
    # A bare number could be a peg, unless a whole guess in one piece follows it.
    guess = r"\W*\w(?![.:)])|[^\x00-\x7f]" if is_marked else rf"[\s,;|]*\w{{{max(pegs, 2)}}}\b"
    rest = text[first.end() :]
    if not re.match(guess, rest):
        return text

    def lines_numbered(counts: range) -> list[str]:
        lines = [rest]
        for count in counts:
            label = rf"{re.escape(before)}0?{count}\b{re.escape(after.rstrip())}" + (r"[\s,;|]" if gap else "")
            patterns = (rf"(?i){start}{label}(?=\s*(?:{guess}))" for start in (r"\n[ \t]*", r"[\s,;]"))
            if not (following := next(filter(None, (re.search(each, lines[-1]) for each in patterns)), None)):
                break
            lines[-1:] = lines[-1][: following.start()], lines[-1][following.end() :]
        return lines

    # Some programs put the newest turn first.
    lines = lines_numbered(range(int(number) + 1, 2 * MAX_TURNS)) if is_marked or int(number) == 1 else []
    newest_first = lines_numbered(range(int(number) - 1, 0, -1))
    if len(newest_first) > max(1, len(lines)) and (is_marked or (len(newest_first) == int(number) and pegs > 1)):
        lines = newest_first[::-1]
    return "\n".join(lines) if lines[1:] or (lines and not _could_be_turn(first, rules)) else text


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
