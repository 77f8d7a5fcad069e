import re
import shutil
from base64 import b64encode
from itertools import product

import pytest

import mmtree
from mmtree.formats.targets import export_chunks
from tests.formats.hostile import NAMES, tiny
from tests.lookup.ports.games import GAMES, driver_arguments, minimax, tally
from tests.lookup.ports.tools import DRIVERS, NPM, PORTS, run


@pytest.mark.parametrize("game", GAMES)
def test_it_plays_every_secret(game, tmp_path):
    mmtree.export(minimax(game), tmp_path / "solver.mjs", format="js")
    assert run("node", shutil.copy(DRIVERS / "play.mjs", tmp_path), *driver_arguments(game), cwd=tmp_path) == tally(
        game
    )


def test_a_hostile_name_stays_text(tmp_path):
    lines = []
    for number, name in enumerate(NAMES):
        mmtree.export(tiny(name), tmp_path / f"{number}.mjs", format="js")
        assert not re.search("</script|<!--", (tmp_path / f"{number}.mjs").read_text())
        lines += [f'import book{number} from "./{number}.mjs"; console.log(book{number}.nextGuess());']
    (tmp_path / "main.mjs").write_text("\n".join(lines))
    assert run("node", "main.mjs", cwd=tmp_path) == "11\n" * len(NAMES)


@pytest.mark.parametrize("rules", [{"colors": 1}, {}, {"feedback": "wordle"}, {"feedback": "black-only"}])
def test_the_example_at_its_head_is_true(rules, tmp_path):
    mmtree.export(tiny(**rules), tmp_path / "solver.mjs", format="js")
    head, runtime, _ = (tmp_path / "solver.mjs").read_text().partition((PORTS / "mmtree.js").read_text()[:80])
    assert runtime
    example = "\n".join(re.findall(r"^//     (.*)", head, re.MULTILINE))
    (tmp_path / "main.mjs").write_text(re.sub(r"(.*); // (.*)", r"console.log(\1 === \2);", example))
    assert run("node", "main.mjs", cwd=tmp_path) == "true\n" * 4


def test_the_runtimes_jsdoc_types_hold(tmp_path):
    flags = "--allowJs", "--checkJs", "--strict", "--noEmit", "--skipLibCheck", "--lib", "es2022,dom", "-t", "es2022"
    (tmp_path / "solver.mjs").write_bytes(b"".join(export_chunks(tiny(), "js")))
    assert run("tsc", *flags, "solver.mjs", cwd=tmp_path) == ""


TYPED = """
import classic, { Book, History, ImpossibleReply, OffTree, hint, score, secrets } from "./classic";
import * as words from "./words";
import { book as plain, colors, score as plainScore } from "./plain.mjs";
import * as blacks from "./blacks.js";

const book: Book = classic, [black, white] = score("1356", "1234");
const history: History = [["1356", [black, white]]];
const marks: string = words.score("麻雀", "雀麻");
console.log(hint(book, history).guess, secrets(book, history).length, book.cursor().reply(1, 0), marks);
console.log(words.hint(words.book, [["𠀀雀", "-G"]]).guess, hint(book, "1111=0,0", { consistent: true }).guess);
try {
  words.book.node([["𠀀雀", "-G"]]);
} catch (error) {
  console.log(error instanceof OffTree, error instanceof ImpossibleReply);
}

export function neverCalled(): [string, number, number] {
  secrets(book.rules(), [[hint({ pegs: 5, colors: 7, noRepeats: true }).guess ?? "", [1, 0]]]);
  // @ts-expect-error
  hint({ colours: 7 });
  // @ts-expect-error
  book.cursor().reply("1", 0);
  // @ts-expect-error
  words.book.cursor().reply([1, 0]);
  // @ts-expect-error
  plain.nextGuess([["11", 2]]);
  return [colors["1"].fill, plainScore("11", "12")[0], blacks.score("11", "12")];
}
"""


def test_exports_pass_a_strict_compiler_with_no_other_flag_and_then_run(tmp_path):
    mmtree.export(minimax("classic"), tmp_path / "classic.ts")
    words = mmtree.Rules(secrets=["麻雀", "雀麻"], guesses=["𠀀雀"], feedback="wordle")
    mmtree.export(mmtree.build(words), tmp_path / "words.ts")
    mmtree.export(tiny(), tmp_path / "plain.mjs", palette="red,green,blue")
    mmtree.export(tiny(feedback="black-only"), tmp_path / "blacks.js")
    (tmp_path / "main.ts").write_text(TYPED, "utf-8")
    assert run("tsc", "--strict", "main.ts", cwd=tmp_path) == ""
    # The compiler's default is CommonJS, which cannot load the two ES modules.
    compiled = (tmp_path / "main.js").read_text("utf-8")
    (tmp_path / "main.js").write_text(re.sub(r'require\("./\w+\.m?js"\)', "{}", compiled), "utf-8")
    assert run("node", "main.js", cwd=tmp_path) == "1126 252 1344 YY\n麻雀 2233\ntrue false\n"


APPS = {
    "cursor": ("book", "book.cursor().reply(1, 0)", "1344", 6000),
    "score": ("score", 'score("1122", "1234")[1]', "1", 1000),
    "rules": ("hint", 'hint({ pegs: 3, colors: 10 }, "682=1,0").guess', "132", 18000),
}


@pytest.mark.parametrize("suffix", ["mjs", "ts"])
def test_a_bundler_drops_what_is_not_imported(suffix, tmp_path):
    mmtree.export(minimax("classic"), tmp_path / f"solver.{suffix}")
    for app, (name, call, _, _) in APPS.items():
        (tmp_path / f"{app}.js").write_text(f'import {{ {name} }} from "./solver.{suffix}"; console.log({call});')
    run(NPM / "esbuild", *(f"{app}.js" for app in APPS), "--bundle", "--minify", "--outdir=esbuild", cwd=tmp_path)
    (tmp_path / "vite.mjs").write_text(f"""
        import {{ build }} from "{(NPM.parent / "vite/dist/node/index.js").as_uri()}";
        for (const app of {list(APPS)}) {{
          const rollupOptions = {{ input: `${{app}}.js`, output: {{ entryFileNames: `${{app}}.js` }} }};
          await build({{ logLevel: "error", build: {{ outDir: "vite", emptyOutDir: false, rollupOptions }} }});
        }}
    """)
    run("node", "vite.mjs", cwd=tmp_path)
    for bundler, (app, (_, call, printed, most)) in product(["esbuild", "vite"], APPS.items()):
        bundle = tmp_path / bundler / f"{app}.js"
        tree = len(b64encode(minimax("classic").to_bytes())) if app == "cursor" else 0
        size = bundle.stat().st_size - tree - len(f"console.log({call});")
        print(f"{bundler}, {app}: {size} bytes beyond the app's and the tree's {tree}")
        assert size <= most and run("node", bundle, cwd=tmp_path) == f"{printed}\n"


def test_the_declarations_name_all_that_is_exported(tmp_path):
    mmtree.export(tiny(), tmp_path / "solver.mjs", palette="red,green,blue")
    declared = re.findall(r"export declare const (\w+)", (tmp_path / "solver.d.mts").read_text())
    (tmp_path / "main.mjs").write_text('import * as all from "./solver.mjs"; console.log(...Object.keys(all));')
    assert run("node", "main.mjs", cwd=tmp_path).split() == sorted([*declared, "default"])


def test_declarations_are_replaced_only_if_they_were_exported(tmp_path):
    (tmp_path / "own.d.ts").write_text("// mine")
    for feedback in "black-white", "wordle":
        for name in "own.js", "solver.js":
            mmtree.export(tiny(feedback=feedback), tmp_path / name)
    assert (tmp_path / "own.d.ts").read_text() == "// mine"
    assert "type Reply = string;" in (tmp_path / "solver.d.ts").read_text()


def test_errors_of_two_exports_are_told_apart_alike(tmp_path):
    for name in "a.mjs", "b.mjs":
        mmtree.export(tiny(), tmp_path / name)
    (tmp_path / "main.mjs").write_text("""
        import * as a from "./a.mjs";
        import * as b from "./b.mjs";
        class Mine extends a.OffTree { name = "Mine"; }
        const kinds = [a.BadTree, a.OffTree, a.ImpossibleReply, Mine];
        const calls = [() => b.fromBytes([]), () => b.book.node("33=0,0"), () => b.hint(b.book, "12=1,1")];
        for (const call of [...calls, () => { throw new Mine(); }, () => { throw null; }]) {
          try { call(); } catch (error) {
            console.log(kinds.map((kind) => +(error instanceof kind)).join(""));
          }
        }
    """)
    assert run("node", "main.mjs", cwd=tmp_path).split() == ["1000", "0100", "0010", "0101", "0000"]
