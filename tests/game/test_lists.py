import itertools
import unicodedata

import pytest

from mmtree import BadInput, Infeasible, Rules

WORDS = Rules(secrets=["CAT", "COT", "DOG", "ÉTÉ"])


def saved(tmp_path, text):
    (tmp_path / "words.txt").write_bytes(text.encode() if isinstance(text, str) else text)
    return tmp_path / "words.txt"


def test_a_list_gives_the_pegs_and_the_symbols():
    assert (WORDS.pegs, WORDS.symbols, WORDS.secret_count, WORDS.guess_count) == (3, "ACDGOTÉ", 4, 4)
    assert (WORDS.legal_guess("été"), WORDS.number("DOG"), WORDS.spell(1)) == ("ÉTÉ", 2, "COT")
    assert Rules(secrets=["кот", "дом"], guesses=["мак"]).guess_codes() == ("ДОМ", "КОТ", "МАК")
    assert Rules(secrets=["straße", "STRAẞE"]).secrets == ("STRAßE",)
    assert Rules(secrets=["12", "10"], colors=10).secrets == ("12", "10")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffcat\r\ncot\r\n\r\ndog\r\nété\r\n",
        "# animals\nDog  # barks\ncat\rCAT\ncot\nÉté",
        "cat, cot,dog\tété;",
        '["cat", "cot",\n "dog", "été"]',
        unicodedata.normalize("NFD", "été cat cot dog"),
    ],
)
def test_lists_as_people_save_them(text, tmp_path):
    path = saved(tmp_path, text)
    with open(path, encoding="utf-8") as lines:
        assert Rules(secrets=path) == Rules(secrets=lines) == Rules(secrets=text) == WORDS


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("word\ncat\ndog\n", 1, "'WORD' has 4 pegs, but the others have 3"),
        ("cat\n\n# more\ndog, bird\n", 4, "'BIRD' has 4 pegs"),
        ("cat\nc-t\n", 2, "holds '-'"),
        ("aa\ncat\ndog\n", 1, "`pegs` takes only the words of one length"),
        ("cat,pet,3\ndog,pet,4\n", 1, "not as one column of words"),
        ("cat,3\ndog,n/a\ncot,4\n", 1, "not as one column of words"),
        ("cat cot\ndog été\nall 4\n", 3, "not as one column of words"),
        ("100 cat\ncot\ndog\n", 1, "not as one column of words"),
        ("cot\ncat,3\ndog,4\n", 1, "a heading or hold a code"),
        ("word,n\ncot,n/a\ncat,3\ndog,4\n", 2, "a heading or hold a code"),
        ("cat,3\ndog,4\nsum,7\n", 3, "a sum or a code"),
        ("pin,use\n123,456\n234,567\n", 1, "several columns"),
        ("\n# nothing\n", 2, "empty"),
        ("1,1,2\n1,2,3\n", 2, "nothing between its pegs"),
        ("cat\n".encode("utf-16"), None, "UTF-8"),
    ],
)
def test_a_bad_list_is_refused_with_its_line(text, line, cause, tmp_path):
    with pytest.raises(BadInput, match=cause) as refusal:
        Rules(secrets=saved(tmp_path, text))
    assert refusal.value.line == line
    assert ("words.txt" + f", line {line}" * bool(line)) in str(refusal.value)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"secrets": []}, BadInput, "empty"),
        ({"secrets": "words.txt"}, BadInput, "pathlib.Path"),
        ({"secrets": ["cat"], "pegs": 4}, BadInput, "the game has 4"),
        ({"secrets": ["cat"], "guesses": ["bird"]}, BadInput, "`guesses`, line 1"),
        ({"secrets": ["cat"], "guesses": "all"}, BadInput, "the symbols are 123456"),
        ({"secrets": ["tot"], "no_repeats": True}, BadInput, "repeats a symbol"),
        ({"secrets": ["A" * 21]}, Infeasible, "limit of 20"),
        ({"secrets": ["ABCDEFGH"], "feedback": "wordle"}, Infeasible, "limit of 7"),
        ({"secrets": ["1" * 16], "guesses": "all"}, Infeasible, "262,144"),
        ({"secrets": itertools.count(10**7)}, Infeasible, "262,144"),
    ],
)
def test_refusals_name_the_cause(arguments, error, cause):
    with pytest.raises(error, match=cause):
        Rules(**arguments)


def test_all_adds_the_codes_that_the_switches_allow():
    assert Rules(secrets=[1234, 1111], guesses="all").guess_count == 1296
    assert Rules.named("no-repeats", secrets=["1234"], guesses="all").guess_count == 360
    assert Rules.named("hit-and-blow", secrets=["1234"], guesses="all").guess_count == 1296
    assert Rules.named("no-repeats", guesses=["1122"]).guess_count == 361


@pytest.mark.parametrize("game", ["classic", "no-repeats", "hit-and-blow", "blanks"])
def test_lists_of_every_code_are_the_game_itself(game):
    rules = Rules.named(game)
    assert Rules(secrets=rules.secret_codes(), guesses=rules.guess_codes()) == rules


def test_other_lists_have_other_names_and_flags():
    others = [WORDS, WORDS.modified(guesses=["ZOO"]), Rules(secrets=["CAT", "COT", "DOT", "ÉTÉ"])]
    assert len({rules.name for rules in others}) == len({tuple(rules.flags) for rules in others}) == 3
    assert others[1].modified(guesses=["TOT"]).guesses == ("TOT", "ZOO")


def test_a_guess_must_be_listed():
    for word in "tot", "zoo":
        with pytest.raises(BadInput, match=f"{word.upper()} is not in the game's list"):
            WORDS.legal_guess(word)


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("key,use\ncat,543\ncot,470\ndog,397\nété,100\n", "heading 'key use' and the numbers"),
        ("cat\t0.012\ncot\t3.1e-05\ndog\t-4\nété\n", "the numbers"),
        ('Animals in 2024\n\n,word,n\n0,cat,"1,200"\n1,cot,12%\n2,dog,3\n3,été,', "heading 'Animals in 2024 word n'"),
        ("1. cat\n2. cot\n3) dog\n4: été", "the numbers"),
        ("| word | day |\n|---|---|\n| cat | 2021-06-19 |\n| cot | 2 |\n| dog | 3 |\n| été | 4 |", "heading 'word day"),
        ('{"cat":543, "cot": 470, "dog": 397, "été": 100}', "the numbers"),
        ("n,Word,kind\n1,cat,pet\n2,cot,bed\n3,dog,pet\n4,été,hot", "all columns but 'Word'"),
        ("All words\ncat\ncot\ndog\nété", "heading 'All words'"),
    ],
)
def test_a_table_gives_its_words_and_says_what_was_left_out(text, left_out, tmp_path, caplog):
    assert Rules(secrets=saved(tmp_path, text)) == WORDS
    (note,) = caplog.messages
    assert left_out in note


def test_what_may_be_no_code_gets_a_note(tmp_path, caplog):
    assert Rules(secrets=saved(tmp_path, "code\n1234\n5678")).secrets == ("1234", "5678")
    assert Rules(secrets=saved(tmp_path, "words\ncrane")).secrets == ("CRANE", "WORDS")
    assert Rules(secrets=(tmp_path / "words.txt").rename(tmp_path / "words.csv")).secrets == ("CRANE",)
    assert Rules(secrets=saved(tmp_path, "cat\n123\ndog")).secrets == ("123", "CAT", "DOG")
    notes = ["left out the heading 'code'", "WORDS is taken as a code", "heading 'words'", "123 is taken as a code"]
    assert Rules(secrets=saved(tmp_path, "Title\ncrane")).secrets == ("CRANE", "TITLE")
    notes.append("TITLE is taken as a code")
    assert all(expected in note for expected, note in zip(notes, caplog.messages, strict=True))


@pytest.mark.parametrize("secrets", ["10007, 10009,\n10037, 10039", "12AB 3456\n7890 CAFE", ["AB", "12", "34", "56"]])
def test_numbers_can_be_codes(secrets, caplog):
    assert (Rules(secrets=secrets).secret_count, caplog.messages) == (4, [])


def test_pegs_pick_the_words_of_a_dictionary(caplog):
    assert Rules(secrets="a\ncat\ncat's\nI'm\ncot\ndog\nhot rod\nété\nhorse", pegs=3) == WORDS
    assert Rules(secrets='["a", "cat", "cot", "dog", "horse", "été"]', pegs=3) == WORDS
    assert [note.split(",")[0] for note in caplog.messages] == ["`secrets`: took 4 of 10", "`secrets`: took 4 of 6"]
    with pytest.raises(BadInput, match="one code a line"):
        Rules(secrets="cat,pet\nhorse,big\n", pegs=3)


def test_turkish_has_two_letters_i():
    rules = Rules(secrets=["sınır", "sinir"], guesses=["sakin"])
    assert (
        rules
        == Rules(secrets=["SINIR", "SİNİR"], guesses=["SAKİN"])
        == Rules(secrets="sınır sinir").modified(guesses=["sakin"]).modified(symbols=rules.symbols)
    )
    assert Rules(secrets=["sinir"], guesses=["sınır"]).guess_codes() == ("SINIR", "SİNİR")
    with pytest.raises(BadInput, match="SİNİR is not in"):
        Rules(secrets=["sınır"]).legal_guess("sinir")
