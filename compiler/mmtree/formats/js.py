"""The `js` and `ts` formats: one ES module with the JavaScript runtime and its hints, and the tree as `book`."""

import json
import os
import re
from base64 import encodebytes
from collections.abc import Iterator
from contextlib import suppress

from mmtree_lookup.atomic import FilePath, write_atomically

from ..tree import Tree
from .embedding import Palette, colors_by_symbol, example, runtime_source, summary

PAIR_TYPE = "[black: number, white: number]"
REPLY_TYPES = {"BLACK,WHITE": PAIR_TYPE, "BLACK": "number", "MARKS": "string"}
# The types of `Iterable` and of `ArrayBuffer` must be known whatever the compiler's `lib` is.
LIBRARY = '/// <reference lib="es2015.iterable" />\n'
DECLARATIONS_HEADING = "// The types of the JavaScript file of this name, exported by mmtree.\n"
DECLARATION_SUFFIXES = {".mjs": ".d.mts", ".js": ".d.ts"}


def write(tree: Tree, palette: Palette = None) -> Iterator[str]:
    yield _heading(tree, palette, "./solver.mjs")
    yield _module(tree, palette)
    yield "export default book;\n"


def write_typescript(tree: Tree, palette: Palette = None) -> Iterator[str]:
    """The module and its types, as one file."""
    declared = _declarations(tree, palette)
    values = re.findall(r"(?m)^export declare const (\w+)", declared)
    types = re.findall(r"(?m)^export (?:type|interface) (\w+)", declared)
    yield _heading(tree, palette, "./solver")
    yield "// The runtime below is JavaScript, whose types are in JSDoc. Its callers are checked against `Types`.\n"
    yield f"// @ts-nocheck\n{LIBRARY}\n"
    yield f"declare namespace Types {{\n{declared.replace('export declare ', 'export ')}}}\n\n"
    yield re.sub(r"(?m)^export ", "", _module(tree, palette)) + "\n"
    # Each is exported by itself, so that a bundler can drop those that an app leaves unused.
    yield from (f"const typed_{name}: typeof Types.{name} = {name};\n" for name in values)
    yield from (f"type typed_{name} = Types.{name};\n" for name in types if name in values)
    yield from (f"export type {name} = Types.{name};\n" for name in types if name not in values)
    yield f"export {{ {', '.join(f'typed_{name} as {name}' for name in values)}, typed_book as default }};\n"


def write_declarations(tree: Tree, palette: Palette, module_path: FilePath) -> None:
    """Put the module's types beside it, where TypeScript looks for them. Types that someone else wrote are kept."""
    stem, suffix = os.path.splitext(module_path)
    if suffix.lower() in DECLARATION_SUFFIXES:
        text = f"{DECLARATIONS_HEADING}{LIBRARY}\n{_declarations(tree, palette)}export default book;\n"
        with suppress(FileExistsError):
            write_atomically(stem + DECLARATION_SUFFIXES[suffix.lower()], [text.encode()], "declarations")


def _heading(tree: Tree, palette: Palette, path: str) -> str:
    turn, following = example(tree)
    about = "\n// ".join(summary(tree, palette))
    return f"""\
// {about}
//
//     import {{ book, hint }} from "{path}";
//     book.nextGuess([{_literal(turn)}]); // {_literal(following)}
//     hint(book, [{_literal(turn)}]).guess; // {_literal(following)}
//
//     const game = book.cursor();
//     game.guess(); // {_literal(turn[0])}
//     game.reply({_literal(turn[1]).strip("[]")}); // {_literal(following)}

"""


def runtime() -> str:
    """mmtree.js and hints.js as one module, without the lines by which one imports from the other."""
    joined = runtime_source("ports", "mmtree.js") + "\n" + runtime_source("ports", "hints.js")
    return re.sub(r"(?m)^(import|export) \{[^}]*\}.*\n", "", joined)


def _module(tree: Tree, palette: Palette) -> str:
    """The statements of the module, but for its default export."""
    # A name that starts with an underscore is exported only for the page.
    source = runtime().replace("export function _", "function _")
    for name, value in ("USUAL_FEEDBACK", tree.rules.feedback), ("USUALLY_TURKISH", "İ" in tree.rules.symbols):
        source = re.sub(f"const {name} = .*", f"const {name} = {_literal(value)};", source)
    reader = "Reader" if tree.rules.is_plain else "Reader2"
    # `atob` skips line breaks.
    encoded = encodebytes(tree.to_bytes()).decode()
    return f"""\
{source}
function openTree() {{
  const text = `
{encoded}`;
  return new Book(new {reader}(Uint8Array.from(atob(text), (character) => character.charCodeAt(0))));
}}

// The mark lets a bundler drop the tree and its reader from an app that never uses them.
export const book = /* @__PURE__ */ openTree();
""" + (f"export const colors = {_literal(colors_by_symbol(tree, palette))};\n" if palette is not None else "")


def _declarations(tree: Tree, palette: Palette) -> str:
    """The types of what `_module` exports."""
    types = runtime_source("ports", "declarations.ts").replace(PAIR_TYPE, REPLY_TYPES[tree.rules.scoring.form], 1)
    color = "{ name: string; fill: string; ink: string }"
    return types + (f"export declare const colors: Record<string, {color}>;\n" if palette is not None else "")


def _literal(value: object) -> str:
    # Only `<` can end a script element.
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
