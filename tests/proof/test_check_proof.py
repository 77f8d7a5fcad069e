"""scripts/check-proof, as a user runs it."""

import csv
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import msgpack
import pytest

import mmtree
from tests import oracle
from tests.manual import ROOT

pytestmark = pytest.mark.skipif(
    not shutil.which("cc") or os.name != "posix", reason="it needs a shell and a C compiler"
)

COMMAND = [ROOT / "scripts" / "check-proof"]
ENVIRONMENT = os.environ | {"PYTHON": sys.executable}


def check(*arguments, status):
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, env=ENVIRONMENT)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_the_trusted_file_is_short():
    lines = (ROOT / "scripts" / "proof" / "proof.c").read_text().splitlines()
    assert len(lines) <= 300 and max(map(len, lines)) <= 120


@pytest.mark.parametrize("game", ["classic", "no-repeats", "hit-and-blow", "blanks", "bulls-and-cows"])
def test_it_confirms_the_catalogue(game):
    total = mmtree.load(f"{game}/optimal").total
    assert f"confirmed: no strategy totals less than {total:,}" in check(f"{game}/optimal", status=0)


def test_it_confirms_from_a_history():
    assert "than 1,605" in check("super/optimal", "11234=0,4", status=0)


def test_it_takes_a_zero_that_is_not_the_first_symbol(tmp_path):
    rules = mmtree.Rules(pegs=2, symbols="1a0", blanks=True, no_leading_zero=True)
    mmtree.save(mmtree.build(rules, "optimal"), tmp_path / "tree.msgpack")
    assert f"than {oracle.least_total(rules)}\n" in check(tmp_path / "tree.msgpack", status=0)


@pytest.mark.parametrize("game", ["classic", "no-repeats"])
def test_it_refutes_a_tree_that_is_one_guess_too_long(cli, tmp_path, game):
    tree = mmtree.load(f"{game}/optimal")
    games = sorted(([guess for guess, _ in each] for each in oracle.games_of(tree)), key=len)
    games[-1].insert(-1, games[-1][0])
    (tmp_path / "long.paths").write_text("".join(",".join(each) + "\n" for each in games))
    cli("import", "long.paths", "--game", game, "-o", "long.msgpack")
    said = check(tmp_path / "long.msgpack", status=1)
    assert f"in {tree.total + 1:,} guesses" in said and said.endswith(f"a strategy totals {tree.total:,}\n")


def test_it_names_the_constraint_that_may_explain_a_total(tmp_path):
    assert re.search(r"totals 5,625\n.*--max-guesses 5", check("classic/optimal-within-5", status=1))
    # Every part of this tree is the best, and the file says that it is proved.
    mmtree.save(mmtree.build(mmtree.Rules(), "optimal", first="1122"), tmp_path / "tree.msgpack")
    assert msgpack.unpackb((tmp_path / "tree.msgpack").read_bytes())["about"]["proved_optimal"]
    assert re.search(r"totals 5,625\n.*--first 1122", check(tmp_path / "tree.msgpack", status=1))


def test_it_resumes_after_a_kill(tmp_path):
    saved = tmp_path / "saved.csv"
    arguments = ["super/optimal", "11234=1,2", "--checkpoint", saved, "--jobs", "1"]

    def stop(how, rows):
        with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as run:
            while run.poll() is None and not (saved.exists() and len(saved.read_text().splitlines()) > rows):
                time.sleep(0.1)
            run.send_signal(how)
            return run.communicate()[0], list(csv.DictReader(saved.read_text().splitlines()))

    _, before = stop(signal.SIGKILL, 2)
    said, after = stop(signal.SIGKILL, len(before) + 1)
    assert f"taking {len(before)} bounds on trust" in said
    assert {row["history"] for row in before} < {row["history"] for row in after}


def test_a_checkpoint_is_trusted_and_says_so(tmp_path):
    saved = tmp_path / "saved.csv"
    check("classic/optimal", "--checkpoint", saved, status=0)
    assert "\n4 of 123456,,1296,5625," in saved.read_text()
    saved.write_text(saved.read_text().replace(",1296,5625,", ",1296,5626,"))
    assert "on trust" in check("classic/optimal-within-5", "--checkpoint", saved, status=0)
    assert "the bound of 5,626 is false" in check("classic/optimal", "--checkpoint", saved, status=2)
    assert "not a checkpoint of 4 of 123456 not repeated" in check(
        "no-repeats/optimal", "--checkpoint", saved, status=2
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.msgpack"], "missing.msgpack"),
        ([ROOT / "README.md"], "not"),
        ([ROOT / "tests" / "data" / "version-2.msgpack"], "black and white pegs and no list"),
        (["classic/optimal", "1123"], "GUESS=BLACK,WHITE"),
        (["classic/optimal", "1129=0,0"], "1129 is not a legal guess"),
        (["classic/optimal", "1122=0,0"], "the tree plays 1123, not 1122"),
        (["classic/optimal", "1123=3,1"], "no secret is left"),
        (["classic/optimal", "1123=4,0"], "no secret is left"),
    ],
)
def test_it_refuses_what_it_cannot_check(arguments, message):
    assert message in check(*arguments, status=2)
