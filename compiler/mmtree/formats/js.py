"""The `js` format: one ES module with the JavaScript runtime, and the tree as `book`."""

import json
from collections.abc import Iterator

from ..tree import Tree
from .embedding import base64_lines, example, runtime_source, summary


def write(tree: Tree) -> Iterator[str]:
    turn, following = example(tree)
    about = "\n// ".join(summary(tree))
    yield f"""\
// {about}
//
//     import {{ book }} from "./solver.mjs";
//     book.nextGuess([{json.dumps(turn)}]); // {json.dumps(following)}
//
//     const game = book.cursor();
//     game.guess(); // "{turn[0]}"
//     game.reply{turn[1]}; // {json.dumps(following)}

"""
    yield runtime_source("ports", "mmtree.js")
    # `atob` skips line breaks.
    yield "\nconst TREE = `\n" + "\n".join(base64_lines(tree)) + "\n`;\n"
    yield """
/** @type {Book} */
export const book = fromBytes(Uint8Array.from(atob(TREE), (character) => character.charCodeAt(0)));
export default book;
"""
