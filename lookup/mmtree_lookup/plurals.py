"""A count with its noun, for captions and messages."""


def counted(count: int, noun: str) -> str:
    """Such as `1 guess`, `14 replies` or `1,296 secrets`."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + ("es" if noun.endswith(("s", "ch")) else "s")
    return f"{count:,} {noun if count == 1 else plural}"
