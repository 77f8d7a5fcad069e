"""The tables and the views of a SQLite file. docs/formats.md describes them."""

from mmtree_lookup.sqlite import NODES, RULES, TREES, NodeTable2

TABLES = f"""
CREATE TABLE IF NOT EXISTS {TREES} (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL,
    pegs INTEGER NOT NULL,
    symbols TEXT NOT NULL,
    no_repeats INTEGER NOT NULL,
    guess_repeats INTEGER NOT NULL,
    no_leading_zero INTEGER NOT NULL,
    size INTEGER NOT NULL,
    nodes_crc INTEGER NOT NULL,
    about TEXT NOT NULL,
    crc INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS {NODES} (
    tree INTEGER NOT NULL REFERENCES {TREES} (id),
    parent INTEGER NOT NULL,
    black INTEGER NOT NULL,
    white INTEGER NOT NULL,
    id INTEGER NOT NULL,
    guess TEXT NOT NULL,
    remaining INTEGER NOT NULL,
    mask INTEGER NOT NULL,
    crc INTEGER NOT NULL,
    PRIMARY KEY (tree, parent, black, white)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS {RULES} (
    tree INTEGER PRIMARY KEY REFERENCES {TREES} (id),
    feedback TEXT NOT NULL,
    secrets TEXT NOT NULL,
    guesses TEXT NOT NULL,
    crc INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS {NodeTable2.name} (
    tree INTEGER NOT NULL REFERENCES {TREES} (id),
    parent INTEGER NOT NULL,
    reply TEXT NOT NULL,
    id INTEGER NOT NULL,
    guess TEXT NOT NULL,
    remaining INTEGER NOT NULL,
    replies TEXT NOT NULL,
    crc INTEGER NOT NULL,
    PRIMARY KEY (tree, parent, reply)
) WITHOUT ROWID;
"""

# Each node of the trees in one table, with its turn and its history. Only a win leaves a secret out of its children.
_PLAYED = """{played} (tree, name, id, turn, history, guess, remaining) AS (
    SELECT node.tree, name, node.id, 1, '', guess, remaining
    FROM {trees} JOIN {nodes} AS node ON node.tree = {trees}.id AND parent = 0
    UNION ALL
    SELECT node.tree, name, node.id, turn + 1, ltrim(history || ' ' || {played}.guess || '=' || {reply}),
        node.guess, node.remaining
    FROM {played} JOIN {nodes} AS node ON node.tree = {played}.tree AND parent = {played}.id
)"""
_WITH_PLAYED = f"""WITH RECURSIVE
{_PLAYED.format(played="played", trees=TREES, nodes=NODES, reply="black || ',' || white")},
{_PLAYED.format(played="played_2", trees=TREES, nodes=NodeTable2.name, reply="reply")}
"""
_WINS = """SELECT name, guess AS secret, turn AS guesses FROM {played}
WHERE remaining > (SELECT total(remaining) FROM {nodes} WHERE tree = {played}.tree AND parent = {played}.id)"""

VIEWS = {
    "mmtree_histories": f"""{_WITH_PLAYED}SELECT name, history, guess, remaining FROM played
UNION ALL
SELECT name, history, guess, remaining FROM played_2""",
    "mmtree_secrets": f"""{_WITH_PLAYED}{_WINS.format(played="played", nodes=NODES)}
UNION ALL
{_WINS.format(played="played_2", nodes=NodeTable2.name)}""",
    # Under trusted_schema=OFF, SQLite 3.40 allows no JSON function in a view. So `rest` is the distribution's text
    # from a turn on, and its cast is the first number there.
    "mmtree_figures": f"""WITH RECURSIVE turns (name, about, turn, rest) AS (
    SELECT name, about, 1, substr(about, instr(about, '"distribution": [') + 17) FROM {TREES}
    UNION ALL
    SELECT name, about, turn + 1, substr(rest, instr(rest, ',') + 1) FROM turns
    WHERE instr(rest, ',') BETWEEN 1 AND instr(rest, ']')
), wins AS (SELECT name, about, turn, CAST(rest AS INTEGER) AS won FROM turns)
SELECT name, sum(won) AS secrets, sum(turn * won) AS total, 1.0 * sum(turn * won) / sum(won) AS mean, count(*) AS max,
    instr(about, '"proved_optimal": true') > 0 AS proved_optimal, instr(about, '"finished": true') > 0 AS finished
FROM wins
GROUP BY name""",
}
