"""The advice for a library that is missing."""


def how_to_install(extra: str) -> str:
    # pipx and uv keep mmtree in an environment of their own, which pip does not reach.
    return (
        f'install mmtree again from its folder, as ".[{extra}]" plus any extras that you have, '
        "with the tool that you used: `pip install`, `pipx install --force` or `uv tool install --force`"
    )
