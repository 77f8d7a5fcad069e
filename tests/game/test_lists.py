import itertools
import json
import re
import unicodedata

import pytest

from mmtree import BadInput, Infeasible, Rules

WORDS = Rules(secrets=["CAT", "COT", "DOG", "ÉTÉ"])


def saved(tmp_path, text, suffix="txt"):
    (tmp_path / f"words.{suffix}").write_bytes(text.encode() if isinstance(text, str) else text)
    return tmp_path / f"words.{suffix}"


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
        "const words: string[] = [\n  'cat', 'cot', // pets\n  'dog', 'été',\n];\n",
        "('cat', 'cot', 'dog', 'été')",
        "{ valid: ['cat', 'cot', 'dog', 'été'] }",
        '{"valid": ["cat", "cot", "dog", "\\u00e9t\\u00e9"], "version": 2}',
        "{'cat': 543, 'cot': 470, 'dog': 397, 'été': 100}",
        unicodedata.normalize("NFD", "été cat cot dog"),
    ],
)
def test_lists_as_people_save_them(text, tmp_path):
    path = saved(tmp_path, text)
    with open(path, encoding="utf-8") as lines:
        assert Rules(secrets=path) == Rules(secrets=lines) == Rules(secrets=text) == WORDS
    assert Rules(secrets=text.splitlines(keepends=True)) == WORDS


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("cat\n\n# more\ndog\nbird\n", 5, "'BIRD' has 4 pegs, but the others have 3"),
        ("cat cot cut cap cup\ndog dig dug bag bird big bug\n", 2, "'BIRD' has 4 pegs"),
        ("cat\nc-t\n", 2, "holds '-'"),
        ("aa\ncat\ndog\n", 1, "`pegs` takes the words of one length"),
        ("Terms\ncrane\nslate\n", 1, "'Terms' could be a heading or a code"),
        ("Valid words\ncrane\nslate\n", 1, "'words' could be a heading or a code"),
        ("crane codes\nslate trace\n", 1, "'codes' could be a heading or a code"),
        ("cat,3\nword,lost\ndog,4\ncot,5\n", 1, "'cat' could be a heading or a code"),
        ("100 cat\ncot\ndog\n", 1, "'100 CAT' has 7 pegs"),
        ("words\ncrane\nslate\n", 1, "'words' could be a heading or a code"),
        ("100\ncat\ndog\n", 1, "a heading or a code"),
        ("ABCD\n1234\n5678\n", 1, "a heading or a code"),
        ("cot\ncat,3\ndog,4\n", 1, "a heading or a code"),
        ("cot,about 5\ncat,3\ndog,4\n", 1, "a heading or a code"),
        ("code,count\n", 1, "a heading or a code"),
        ("cat,3\ndog,4\nsum,7\n", 3, "a sum or a code"),
        ('word,hint\ncat,"pet\ndog,pet\n', 2, "quote"),
        ("\n# nothing\n", 2, "empty"),
        ("1,1,2\n1,2,3\n", 1, "nothing between its pegs"),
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
        ({"secrets": "words.txt"}, BadInput, "pathlib.Path"),
        ({"secrets": ["cat"], "guesses": ["bird"]}, BadInput, "`guesses`, line 1"),
        ({"column": 1}, BadInput, "no list"),
        ({"secrets": "word,n\ncat,1", "column": "wrod"}, BadInput, "no list"),
        ({"secrets": "cat\ndog", "column": 2}, BadInput, "no list"),
        ({"secrets": range(10**6, 10**6 + 2**18 + 1)}, Infeasible, "262,144"),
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


TABLES = [
    "Puzzle ID,Word,Hint\n1,cat,big pet\n2,cot,low bed\n3,dog,old pal\n4,été,hot sun",
    'word,meaning,added\ncat,"a small, furry\npet",13 Jan 2022\ncot,bed,\ndog,"a ""pal""",\nété,summer,',
    "sep=;\nMy words;;\n;;\nDay;Answer;Share\nMon;cat;0,5\nTue;cot;0,2\nWed;dog;\nThu;été;n/a\n;;\n",
    "#\tWord\tHint\n1\tcat\tpet\n# later\n2\tcot\tbed\n3\tdog\tpal\n4\tété\tsun",
    "cat,FALSE\ncot,TRUE\ndog,FALSE\nété,FALSE",
    "cot,n/a\ncat,3\ndog,4\nété,",
    "word,2019,2020\ncat,1,2\ncot,3,4\ndog,5,6\nété,7,8",
    "Wordle list\n\nword\ncat\ncot\ndog\nété",
    "cat 5\ncot 4\ndog 1,200\nété 2",
    "cat,cot,dog,été",
    "Wordle\nword\ncat\ncot\ndog\nété",
    "My own list\nMade in May\n\ncat,1\ncot,2\ndog,3\nété,4",
    "Exported,2024-01-05\n\nword,count\ncat,1\ncot,2\ndog,3\nété,4",
    "Word frequency list\nword count\ncat 1\ncot 2\ndog 3\nété 4",
    "term,hits\ncat,1\ncot,2\ndog,3\nété,4",
]


@pytest.mark.parametrize("suffix", ["csv", "TSV", "txt"])
@pytest.mark.parametrize("text", TABLES)
def test_a_table_gives_the_one_column_that_can_hold_the_codes(text, suffix, tmp_path):
    assert Rules(secrets=saved(tmp_path, text, suffix)) == WORDS


@pytest.mark.parametrize(
    "value",
    [
        {"data": {"words": ["cat", "cot", "dog", "été"]}, "count": 4},
        [{"hint": "pet", "word": word, "rank": 1} for word in ("cat", "cot", "dog", "été")],
        [["cat", 1], ["cot", 2], ["dog", 3.5], ["été", None]],
        {"cat": True, "cot": True, "dog": True, "été": True},
        {"2022-01-01": "cat", "2022-01-02": "cot", "2022-01-03": "dog", "2022-01-04": "été"},
    ],
)
def test_json_gives_its_one_list(value, tmp_path):
    assert Rules(secrets=saved(tmp_path, json.dumps(value, indent=1), "json")) == WORDS
    with pytest.raises(BadInput, match="cut short"):
        Rules(secrets=saved(tmp_path, json.dumps(value).partition("dog")[0], "json"))


@pytest.mark.parametrize(
    ("suffix", "text", "choices", "column", "codes"),
    [
        ("csv", "1234,1000\n1111,2000", "1 ('1234, 1111') or 2 ('1000, 2000')", 1, "1111 1234"),
        ("csv", "2,11\n1,22", "1 ('2, 1')", 2, "11 22"),
        ("csv", "cat,pet\ncot,bed", "1 ('cat, cot') or 2 ('pet, bed')", "2", "BED PET"),
        ("csv", "cat,pet\nyes,word\ncot,bed", "2 ('pet, word')", 1, "CAT COT YES"),
        ("csv", "crane,words\nslate,stone", "2 ('words, stone')", "words", "STONE"),
        ("txt", "cat\tpet\ncot\tbed", "2 ('pet, bed')", 1, "CAT COT"),
        ("csv", "Term,Hint\ncat,pet\ncot,bed", "1 ('Term, cat')", "term", "CAT COT"),
        ("csv", "Word,Answer\ncat,pet", "2 ('Answer, pet')", "Answer", "PET"),
        ("csv", "hint,word\nold, big,cat\nlow,cot,", "3 ('cat')", 3, "CAT"),
        ("txt", "pin,use\n123,456\n234,567", "1 ('pin, 123, 234')", 1, "123 234"),
        ("txt", "cat cot\ndog été\nall 4", "1 ('cat, dog')", 1, "ALL CAT DOG"),
        ("txt", "cat K AE1 T\ncot K AA1 T", "1 ('cat, cot') or 2 ('K, K')", 1, "CAT COT"),
        ("txt", "Puzzle ID Word Hint\n1 cat big pet\n2 cot low bed", "2 ('cat, cot')", 2, "CAT COT"),
        ("json", '{"answers": ["cat"], "allowed": ["aah"]}', "1 ('answers') or 2 ('allowed')", "answers", "CAT"),
        ("json", '{"cat": "pet", "cot": "bed"}', "1 ('cat, cot')", 1, "CAT COT"),
        ("js", "let answers = ['cat'];\nlet allowed = ['aah'];", "2 ('allowed')", "allowed", "AAH"),
    ],
)
def test_among_several_columns_the_user_chooses(suffix, text, choices, column, codes, tmp_path):
    path = saved(tmp_path, text, suffix)
    with pytest.raises(BadInput, match=f"{re.escape(choices)}.*`column`"):
        Rules(secrets=path, pegs=len(codes.split()[0]))
    assert Rules(secrets=path, column=column).secrets == tuple(codes.split())


def test_a_column_is_for_the_lists_that_have_it(tmp_path):
    secrets = saved(tmp_path, "Term,Hint\ncat,pet\ncot,bed", "csv")
    assert Rules(secrets=secrets, guesses="dog dig\ndug bug", column="Term").guess_count == 6
    assert WORDS.modified(guesses="hen,pet\nfowl,pal", column=2).guesses == ("PAL", "PET")


def test_a_column_is_taken_whole(tmp_path):
    for text in "code,count\nABCD,10\n1234,20\nBEEF,30", "ABCD 1000\n1234 2000\nBEEF 3000", "1234,1\nABCD,2\nBEEF,3":
        assert Rules(secrets=saved(tmp_path, text, "csv")).secrets == ("1234", "ABCD", "BEEF")


def test_a_heading_of_one_column(tmp_path):
    assert Rules(secrets=saved(tmp_path, "code\n1234\n5678")).secrets == ("1234", "5678")
    assert Rules(secrets=saved(tmp_path, "words\ncrane", "csv")).secrets == ("CRANE",)
    assert Rules(secrets=saved(tmp_path, "entry\ncrane"), column="entry").secrets == ("CRANE",)
    assert Rules(secrets=saved(tmp_path, "Crane\nwords")) == Rules(secrets=["words", "crane"])


def test_a_heading_is_in_doubt_only_if_it_has_the_length_of_a_code(tmp_path):
    assert Rules(secrets="words\nhorse\ncat", pegs=3).secrets == ("CAT",)
    assert Rules(secrets=saved(tmp_path, "Word\nCodes\nSlate", "csv")).secrets == ("CODES", "SLATE")
    with pytest.raises(BadInput, match="'words' could be a heading"):
        Rules(secrets="words\ncat\nhorse", pegs=5)
    with pytest.raises(BadInput, match="'Terms' could be a heading"):
        Rules(secrets="Terms,Hint\ncrane,bird\nslate,rock", column=1)


def test_a_hunspell_dictionary_loses_its_count_and_its_flags(tmp_path):
    text = "100\n\tA comment\ncat/SM\ncot po:noun\ndog/S\tst:dog\nété\nhot rod/M\nhorse/S\n"
    assert Rules(secrets=saved(tmp_path, text, "dic"), pegs=3) == WORDS


def test_stored_codes_keep_their_case():
    # Here é stands for a letter that had no capital when the tree was built, and U+0378 for one that is newer.
    rules = Rules.stored({"symbols": "Aé\u0378", "secrets": ["Aé", "é\u0378"]})
    assert rules.secrets == ("Aé", "é\u0378") and rules.legal_guess("aÉ") == "Aé"
    assert rules.modified(guesses=["éb"], feedback="wordle").guess_codes() == ("Aé", "é\u0378", "éB")
    with pytest.raises(ValueError, match="letters and digits"):
        Rules.stored({"symbols": "A<", "secrets": ["A<"]})


@pytest.mark.parametrize("secrets", ["10007, 10009,\n10037, 10039", "12AB 3456\n7890 CAFE", ["AB", "12", "34", "56"]])
def test_numbers_can_be_codes(secrets, caplog):
    assert (Rules(secrets=secrets).secret_count, caplog.messages) == (4, [])


def test_pegs_pick_the_words_of_a_dictionary(caplog):
    assert Rules(secrets="a\ncat\ncat's\nI'm\ncot\ndog\nhot rod\nété\nhorse", pegs=3) == WORDS
    assert Rules(secrets='["a", "cat", "cot", "dog", "horse", "été"]', pegs=3) == WORDS
    assert [note.split(",")[0] for note in caplog.messages] == ["`secrets`: took 4 of 9", "`secrets`: took 4 of 6"]
    with pytest.raises(BadInput, match="`column`"):
        Rules(secrets="cat,pet\nhorse,big\n", pegs=3)


def test_turkish_has_two_letters_i():
    rules = Rules(secrets=["sınır", "sinir"], guesses=["sakin"])
    assert (
        rules
        == Rules(secrets=["SINIR", "SİNİR"], guesses=["SAKİN"])
        == Rules(secrets="sınır sinir").modified(guesses=["sakin"]).modified(symbols=rules.symbols)
    )
    assert Rules(secrets=["kadın", "çiçek"]).secrets == ("KADIN", "ÇİÇEK")
    assert Rules(secrets=["kadın", "leçon", "livre"]).secrets == ("KADIN", "LEÇON", "LIVRE")
    assert Rules(secrets=["sinir"], guesses=["sınır"]).guess_codes() == ("SINIR", "SİNİR")
    with pytest.raises(BadInput, match="SİNİR is not in"):
        Rules(secrets=["sınır"]).legal_guess("sinir")


@pytest.mark.parametrize(("name", "delimiter"), [("a.tsv", "\t"), ("a.txt", "\t"), ("a.csv", ",")])
@pytest.mark.parametrize("rows", ['crane 9|" 8|slate 7|house 6|" 5|mouse 4', 'crane 9|slate 7|" 6|"house" 5|mouse 4'])
def test_a_quote_among_a_corpus_s_words_swallows_no_rows(tmp_path, name, delimiter, rows):
    (tmp_path / name).write_text(rows.replace(" ", delimiter).replace("|", "\n"))
    assert Rules(secrets=tmp_path / name, pegs=5).secrets == ("CRANE", "HOUSE", "MOUSE", "SLATE")
