"""A tree whose search was cut short shows it, and never replaces a better one."""

import json
from dataclasses import replace

import pytest

from mmtree import advise, export, import_paths, load, save
from mmtree.recipe import Recipe

PROVED = load("classic/optimal")


def cut_short(name, lower_bound=5000):
    return replace(PROVED, nodes=load(name).nodes, lower_bound=lower_bound, proved_optimal=False, finished=False)


POOR, FAIR = cut_short("classic/simple"), cut_short("classic/entropy")


@pytest.mark.parametrize("file", ["t.msgpack", "t.sqlite"])
@pytest.mark.parametrize(
    ("earlier", "later", "is_kept"),
    [
        (PROVED, POOR, True),
        (PROVED, cut_short("classic/optimal"), True),
        (FAIR, POOR, True),
        (cut_short("classic/entropy", 5100), FAIR, True),
        (POOR, FAIR, False),
        (FAIR, FAIR, False),
        (PROVED, replace(POOR, finished=True), False),
        (replace(load("classic/simple"), name=FAIR.name), FAIR, False),
        (replace(load("no-repeats/optimal"), name=POOR.name), POOR, False),
    ],
)
def test_which_tree_the_file_ends_with(file, earlier, later, is_kept, tmp_path, recwarn):
    assert save(earlier, tmp_path / file) is None
    assert save(later, tmp_path / file) == (earlier if is_kept else None)
    assert load(tmp_path / file) == (earlier if is_kept else later)
    assert any("keeps its tree" in str(each.message) for each in recwarn) == is_kept


@pytest.mark.parametrize("suffix", [".msgpack", ".json", ".sqlite"])
@pytest.mark.parametrize("earlier", [PROVED, replace(POOR, recipe=Recipe("simple", consistent=True), finished=True)])
def test_a_tree_of_another_recipe_is_kept_too(earlier, suffix, tmp_path):
    def read(file, name):
        return import_paths(tmp_path / file, None) if suffix == ".json" else load(tmp_path / file, name)

    later = replace(FAIR, recipe=Recipe("lookahead", width=4))
    export(earlier, tmp_path / f"t{suffix}")
    for number in 2, 3:
        name, file = (f"{later.name}-{number}", "t") if suffix == ".sqlite" else (later.name, f"t-{number}")
        with pytest.warns(UserWarning, match=f"saved as {name} in .*{file}{suffix}"):
            assert export(later, tmp_path / f"t{suffix}") == earlier
        assert read(file + suffix, name) == replace(later, name=name)
    assert read(f"t{suffix}", earlier.name) == earlier


def test_a_damaged_file_and_another_name_are_no_obstacle(tmp_path):
    (tmp_path / "t.msgpack").write_bytes(PROVED.to_bytes()[:-1])
    save(PROVED, tmp_path / "t.sqlite")
    assert save(POOR, tmp_path / "t.msgpack") is save(POOR, tmp_path / "t.sqlite", "Classic/Optimal") is None
    assert load(tmp_path / "t.msgpack").total == load(tmp_path / "t.sqlite", "Classic/Optimal").total == 7471


def test_export_says_what_it_kept(cli, tmp_path):
    save(PROVED, tmp_path / "t.sqlite")
    save(POOR, tmp_path / "t.msgpack")
    note = cli("export", "t.msgpack", "-o", "t.sqlite").stderr
    assert "5,625" in note and "classic/optimal (cut short)" in note
    assert load(tmp_path / "t.sqlite") == PROVED


@pytest.mark.parametrize("suffix", [".txt", ".paths", ".dot", ".h", ".mjs", ".py"])
def test_exports_show_it(suffix, tmp_path):
    for tree in PROVED, POOR:
        export(tree, path := tmp_path / f"t{suffix}")
        heading = "".join(path.read_text("utf-8").splitlines()[:30])
        assert ("cut short" in heading) == (tree is POOR)


def test_exports_that_show_it_can_still_be_read(tmp_path):
    export(POOR, tmp_path / "t.paths")
    export(POOR, tmp_path / "t.json")
    assert import_paths(tmp_path / "t.paths", POOR.rules).total == 7471
    assert json.loads((tmp_path / "t.json").read_text())["finished"] is False


def test_a_guess_from_it_shows_it(cli, tmp_path):
    save(POOR, tmp_path / "t.sqlite")
    assert "cut short" in cli("next", "t.sqlite").stdout
    assert "cut short" in cli("play", "t.sqlite", "--secret", "1111").stderr
    assert "cut short" in advise(POOR)._repr_html_()
    assert [advise(POOR).finished, advise(POOR, "1356=1,1").finished, advise(PROVED).finished] == [False, True, True]
