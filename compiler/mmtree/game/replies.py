"""What can be said of a reply under any feedback rule."""

from mmtree_lookup.feedback import Feedback, Reply, spell_reply


def why_never(reply: Reply, scoring: Feedback) -> str | None:
    """Why no guess earns this reply against any secret, if none does."""
    never, pegs = f"the reply {spell_reply(reply)} cannot occur", scoring.pegs
    if reply not in scoring:
        if scoring.has_pairs:
            return f"{never}: black and white add up to between 0 and {pegs}"
        return f"{never}: replies run from {scoring.replies[0]} to {scoring.win}"
    # If any guess earns a white for its one wrong peg, this one does.
    nearly = scoring.score("A" * pegs, "B".rjust(pegs, "A"))
    if scoring.key_pegs(reply) == (pegs - 1, 1) != scoring.key_pegs(nearly):
        return f"{never}: with {pegs - 1} in place, the last peg has nowhere else to go"
    return None
