import re
import shutil

import pytest

import mmtree
from tests.formats.hostile import NAMES, tiny
from tests.lookup.ports.games import GAMES, driver_arguments, minimax, tally
from tests.lookup.ports.tools import DRIVERS, PORTS, run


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


@pytest.mark.parametrize("colors", [1, 3])
def test_the_example_at_its_head_is_true(colors, tmp_path):
    mmtree.export(tiny(colors=colors), tmp_path / "solver.mjs", format="js")
    head, runtime, _ = (tmp_path / "solver.mjs").read_text().partition((PORTS / "mmtree.js").read_text())
    assert runtime
    example = "\n".join(re.findall(r"^//     (.*)", head, re.MULTILINE))
    (tmp_path / "main.mjs").write_text(re.sub(r"(.*); // (.*)", r"console.log(\1 === \2);", example))
    assert run("node", "main.mjs", cwd=tmp_path) == "true\n" * 3


def test_its_jsdoc_types_hold_and_catch_a_mistake(tmp_path):
    mmtree.export(tiny(), tmp_path / "solver.mjs", format="js")
    (tmp_path / "main.mjs").write_text('import { book } from "./solver.mjs";\nbook.cursor().reply("1", 0);\n')
    flags = "--allowJs", "--checkJs", "--strict", "--noEmit", "--skipLibCheck", "--target", "es2022"
    errors = run("tsc", *flags, "main.mjs", cwd=tmp_path, succeeds=False)
    assert re.findall(r"^(\S+): error (\w+)", errors, re.MULTILINE) == [("main.mjs(2,21)", "TS2345")]
