"""Every runtime takes for a word what the command line takes, or says what to type."""

import json
import sys
import unicodedata
from dataclasses import replace
from functools import cache

import pytest

import mmtree
import mmtree_lookup
from mmtree.notation.codes import read_code
from tests.lookup.ports.tools import run, run_on_host

# Each list as it is typed, and the codes that it stands for.
LISTS = {
    "turkish": ("sınır sinir kıran kiraz kadın kazan", "SINIR SİNİR KIRAN KİRAZ KADIN KAZAN"),
    "greek": ("λόγος κόσμο σοφός τόπος", "ΛΌΓΟΣ ΚΌΣΜΟ ΣΟΦΌΣ ΤΌΠΟΣ"),
    "german": ("größe GRÜẞE Maßes masse", "GRÖßE GRÜßE MAßES MASSE"),
    "russian": ("слово Ёжики йогин олово", "СЛОВО ЁЖИКИ ЙОГИН ОЛОВО"),
    "polish": ("żółty część świat", "ŻÓŁTY CZĘŚĆ ŚWIAT"),
    "korean": ("한글 한국 국어", "한글 한국 국어"),
}
PYTHON = """
import json
from solver import OffTree, book, score, secrets

def attempt(function, *arguments):
    try:
        return function(*arguments)
    except OffTree:
        return "off"
    except ValueError as error:
        return "capitals" if "in capitals" in str(error) else str(error)

for word, secret, reply in json.load(open("cases.json")):
    turn = [(word, reply)]
    print(json.dumps([attempt(score, word, secret), attempt(secrets, book, turn), attempt(book.next_guess, turn)]))
"""
JAVASCRIPT = """
import { readFileSync } from "node:fs";
import { OffTree, book, score, secrets } from "./solver.mjs";

for (const [word, secret, reply] of JSON.parse(readFileSync("cases.json"))) {
  let next = "off";
  try {
    next = book.nextGuess([[word, reply]]);
  } catch (error) {
    if (!(error instanceof OffTree)) throw error;
  }
  console.log(JSON.stringify([score(word, secret), secrets(book, [[word, reply]]), next]));
}
"""


@cache
def game(language):
    """The tree; each spelling of a word, with a secret and the reply; and what must come of each."""
    typed, codes = (text.split() for text in LISTS[language])
    tree = mmtree.build(mmtree.Rules(secrets=typed, feedback="wordle"), "simple")
    cases, answers, score = [], [], tree.rules.scoring.score
    for word, code in zip(typed, codes, strict=True):
        for secret in codes:
            reply = score(code, secret)
            fitting = sorted(each for each in codes if score(code, each) == reply)
            following = tree.book.next_guess([(code, reply)]) if code == tree.book.next_guess() else "off"
            for spelling in word, code, unicodedata.normalize("NFD", word), unicodedata.normalize("NFD", code):
                assert read_code(spelling, tree.rules) == code
                cases.append((spelling, secret, reply))
                answers.append([reply, fitting, following])
    return tree, cases, answers


def answers_of(command, language, folder):
    tree, cases, _ = game(language)
    mmtree.export(tree, folder / ("solver.mjs" if command[0] == "node" else "solver.py"))
    (folder / "cases.json").write_text(json.dumps(cases, ensure_ascii=False), "utf-8")
    return list(map(json.loads, run(*command, cwd=folder).splitlines()))


@pytest.mark.parametrize("language", LISTS)
def test_python_and_javascript_read_words_as_the_command_line_does(language, tmp_path):
    for command in [sys.executable, "-S", "-Xutf8", "-c", PYTHON], ["node", "--input-type=module", "-e", JAVASCRIPT]:
        assert answers_of(command, language, tmp_path) == game(language)[2]


@pytest.mark.parametrize("language", LISTS)
def test_micropython_agrees_or_asks_for_capitals(language, tmp_path):
    _, cases, answers = game(language)
    given = answers_of(["micropython", "-c", PYTHON], language, tmp_path)
    for (word, _, _), ours, right in zip(cases, given, answers, strict=True):
        assert ours == right or (ours == ["capitals"] * 3 and word not in LISTS[language][1].split())


def test_c_takes_no_small_i_for_a_turkish_i(tmp_path):
    mmtree.export(replace(game("turkish")[0], name="turkish"), tmp_path / "solver.h")
    (tmp_path / "main.c").write_text(
        """#include <stdio.h>
        #include "solver.h"
        int main(void) {
            mmtree_cursor game;
            const char *words[] = {"SİNİR", "kazan", "sinir", "sınır"};
            mmtree_open_turkish(&game);
            for (int word = 0; word < 4; word++) printf("%s,", mmtree_score(&game, words[word], "SINIR").marks);
        }""",
        "utf-8",
    )
    assert run_on_host("main.c", cwd=tmp_path) == "G-G-G,----Y,,,"


@pytest.mark.parametrize("score", [mmtree.score, mmtree_lookup.score])
def test_a_score_needs_no_game_to_tell_letters_apart(score):
    assert score("sınır", "sinir", "wordle") == score("SINIR", "SİNİR", "wordle") == "G-G-G"
    for pair in ("sinir", "SINIR"), ("sinir", "SİNİR"), ("λο\u0301γος", "ΛΌΓΟΣ"), ("größe", "GRÖẞE"):
        assert score(*pair, "wordle") == "GGGGG"


def test_a_tree_that_has_one_i_for_both_plays_as_it_did():
    tree = mmtree.build(mmtree.Rules(secrets=["SINIR", "KIRAZ"], feedback="wordle"), first="SINIR")
    for word in "sınır", "sinir":
        assert mmtree.advise(tree, f"{word}=-G--Y").guess == tree.book.next_guess(f"{word}=-G--Y") == "KIRAZ"
