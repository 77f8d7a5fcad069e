"""The `ts` format: the `js` format's module and its types, as one TypeScript file."""

import re
from collections.abc import Iterator

from ..tree import Tree
from . import js
from .embedding import Palette


def write(tree: Tree, palette: Palette = None) -> Iterator[str]:
    declarations = js.declarations(tree, palette)
    values = re.findall(r"(?m)^export declare const (\w+)", declarations)
    types = re.findall(r"(?m)^export (?:type|interface) (\w+)", declarations)
    yield js.heading(tree, palette, "./solver")
    yield "// The runtime below is JavaScript, whose types are in JSDoc. Its callers are checked against `Types`.\n"
    yield f"// @ts-nocheck\n{js.LIBRARY}\n"
    yield f"declare namespace Types {{\n{declarations.replace('export declare ', 'export ')}}}\n\n"
    yield re.sub(r"(?m)^export ", "", js.module(tree, palette)) + "\n"
    # Each is exported by itself, so that a bundler can drop those that an app leaves unused.
    yield from (f"const typed_{name}: typeof Types.{name} = {name};\n" for name in values)
    yield from (f"type typed_{name} = Types.{name};\n" for name in types if name in values)
    yield from (f"export type {name} = Types.{name};\n" for name in types if name not in values)
    yield f"export {{ {', '.join(f'typed_{name} as {name}' for name in values)}, typed_book as default }};\n"
