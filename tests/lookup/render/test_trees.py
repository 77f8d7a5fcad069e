from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import mmtree
from mmtree import load
from mmtree.game import Rules, score, spell_turn
from mmtree_lookup import ImpossibleReply, OffTree
from mmtree_lookup.palette import MARKS
from mmtree_lookup.render import TooLarge, chart, draw
from tests.formats.trees import VARIANTS, built
from tests.lookup.render.svgs import SVG, TREES, assert_shows, cards, like_wordle, parse, texts, walk

KNUTH = load("classic/minimax").book


def height(node):
    return max((1 + height(child) for _, child in node.children()), default=0)


def place(card):
    return tuple(map(float, card.get("transform").removeprefix("translate(").removesuffix(")").split()))


@pytest.mark.parametrize("name", TREES)
def test_default_view_fits_a_readme(name):
    book = load(name).book
    picture = draw(book, title=name)
    svg = parse(picture)
    assert float(svg.get("width")) <= 1000
    assert len(picture.svg().encode()) < 300_000
    assert svg.findtext(SVG + "title") == name
    assert_shows(svg, walk(book.root(), 2))


def test_whole_of_knuths_tree():
    svg = parse(draw(KNUTH, depth="all"))
    assert len(cards(svg)) == 1378
    assert_shows(svg, walk(KNUTH.root()))
    places = {history: place(card) for history, card in cards(svg).items()}
    for (x, y), (next_x, next_y) in pairwise(sorted(places.values())):
        assert x != next_x or next_y - y >= 22, "two cards overlap"
    for history, node in walk(KNUTH.root()).items():
        replies = sorted(reply for reply, child in node.children() if child.remaining > 1)
        ys = [places[f"{history} {spell_turn((node.guess, reply))}".strip()][1] for reply in replies]
        assert ys == sorted(ys)
        if ys and len(ys) == len(node.children()):
            assert places[history][1] in ys


@pytest.mark.parametrize("depth", [1, 2, 3, 50])
def test_history_starts_at_a_subtree(depth):
    history = (("1122", (1, 0)), ("1344", (0, 1)))
    assert_shows(parse(draw(KNUTH, iter(history), depth=depth)), walk(KNUTH.node(history), depth, history))


def test_cut_branches_say_how_many_more_guesses():
    shown = cards(parse(draw(KNUTH)))
    assert "at most 3 more guesses" in texts(shown["1122=1,0"])
    assert "at most 1 more guess" in texts(shown["1122=2,2"])
    assert "wins" in texts(shown["1122=0,4"])
    nodes = walk(KNUTH.root(), 3)
    for history, card in cards(parse(draw(KNUTH, depth=3))).items():
        more = height(nodes[history]) if history.count("=") == 2 else 0
        assert [word for word in texts(card) if word[0] == "+"] == [f"+{more}"] * bool(more)


@pytest.mark.parametrize("secret", ["3632", "1122", "2211", "6666"])
def test_one_game_with_the_other_branches(secret):
    history, played, nodes = (), [], walk(KNUTH.root(), 1)
    while node := KNUTH.node(history):
        played.append(" ".join(map(spell_turn, history)))
        nodes |= walk(node, 1 if node.guess == secret else 2, history)
        history += ((node.guess, score(node.guess, secret)),)
    picture = draw(KNUTH, secret=secret)
    svg = parse(picture)
    assert_shows(svg, nodes)
    assert [key for key, card in cards(svg).items() if "played" in card.get("class")] == played
    assert f"found in {len(played)} guess" in svg.findtext(SVG + "desc")
    assert draw(KNUTH, history).svg() == picture.svg()


@pytest.mark.parametrize(
    "rules",
    [
        Rules(pegs=2, colors=36),
        Rules(pegs=3, symbols="rgB", blanks=True),
        Rules(pegs=9, colors=2),
        Rules(pegs=1, colors=1),
        Rules(pegs=1, colors=36),
    ],
    ids=lambda rules: rules.name,
)
def test_any_rules(rules):
    book = mmtree.build(rules, "simple").book
    assert_shows(parse(draw(book, top="all")), walk(book.root(), 2))
    secret = rules.alphabet[-1] * rules.pegs
    game = cards(parse(draw(book, secret=secret.swapcase())))
    assert [card.get("data-guess") for card in game.values() if "played" in card.get("class")][-1] == secret


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.name)
def test_other_feedback_rules_and_lists(rules):
    tree, secret = built(rules), rules.secret_codes()[-1]
    picture = draw(tree, top="all")
    assert_shows(parse(picture), walk(tree.book.root(), 2))
    assert picture.dot().count(" -> ") == len(tree.book.root().children())
    game = cards(parse(draw(tree, secret=secret.swapcase())))
    assert [card.get("data-guess") for card in game.values() if "played" in card.get("class")][-1] == secret
    assert cards(parse(draw(tree, overview=True))).keys() <= walk(tree.book.root()).keys()


def rests(svg):
    return [texts(group) for group in svg.iter(SVG + "g") if group.get("class") == "rest"]


def test_top_keeps_the_largest_branches_and_a_row_for_the_rest():
    picture = draw(KNUTH, top=4)
    svg = parse(picture)
    assert list(cards(svg)) == ["", "1122=0,0", "1122=0,1", "1122=1,0", "1122=1,1"]
    assert rests(svg) == [["8 other replies", f"{1295 - 3 * 256 - 208} left"]]
    assert "found by guess 5 at the latest" in svg.findtext(SVG + "desc")
    assert picture.dot().count(" -> ") == 5 and "8 other replies, 319 left" in picture.dot()
    assert draw(KNUTH, top=12).svg() == draw(KNUTH, top="all").svg() == draw(KNUTH).svg()


@pytest.mark.parametrize("view", [{"top": 0}, {"top": 2, "depth": "all"}, {"top": 1, "secret": "3632"}])
def test_no_secret_is_lost_with_the_rest(view):
    svg, nodes = parse(draw(KNUTH, **view)), walk(KNUTH.root())
    parents = {history.rpartition(" ")[0] for history in cards(svg) if history} | {""}
    shown = [nodes[key].could_be_secret if key in parents else nodes[key].remaining for key in cards(svg)]
    assert sum(shown) + sum(int(count.split()[0].replace(",", "")) for _, count in rests(svg)) == 1296


def test_a_game_alone_is_a_board():
    svg = parse(draw(KNUTH, secret="3632", top=0))
    assert [texts(row) for row in cards(svg).values()] == [
        ["1122", "1,0", "256 left"],
        ["1344", "0,1", "44 left"],
        ["3526", "1,2", "7 left"],
        ["1462", "1,1", "1 left"],
        ["3632", "4,0", "wins"],
    ]
    assert not rests(svg)


def test_many_replies_are_cut_down_to_fit_a_screen():
    tree = like_wordle()
    replies = len(tree.book.root().children())
    assert len(cards(parse(draw(tree, top="all")))) == replies + 1 > 100
    assert rests(parse(draw(tree)))[0][0] == f"{replies - 15} other replies"
    for secret in None, *tree.rules.secret_codes()[::500]:
        svg = parse(draw(tree, secret=secret))
        assert float(svg.get("width")) < 1500 and float(svg.get("height")) < 800


def test_words_are_tiles_which_a_wordle_reply_colours():
    tree = mmtree.build(Rules(secrets=["cart", "crab"], feedback="wordle"))
    card = cards(parse(draw(tree)))["CART=GYY-"]
    assert texts(card)[:3] == ["GYY-", "CART", "CRAB"] and not list(card.iter(SVG + "circle"))
    fills = [tile.get("fill") for tile in card.iter(SVG + "rect")][1:9]
    assert fills == [MARKS[mark].fill for mark in "GYY-"] + ["#ffffff"] * 4


def test_more_letters_than_there_are_colours():
    words = [chr(0x4E00 + number) + chr(0x4E01 + number) for number in range(60)]
    tree = mmtree.build(Rules(secrets=words))
    assert_shows(parse(draw(tree)), walk(tree.book.root(), 2))


def test_arguments_are_taken_in_any_plain_form():
    expected = draw(KNUTH, [("1122", (1, 0))], depth=1, title="classic/minimax").svg()
    tree = mmtree.load("classic/minimax")
    for history in "1122=1,0", [(1122, np.array([1, 0]))]:
        assert draw(tree, history, depth=np.int8(1)).svg() == expected
    assert draw(KNUTH, secret=3632).svg() == draw(KNUTH, secret="3632").svg()
    with pytest.raises(ValueError, match="is a Book or a Tree"):
        draw("classic/minimax")
    expected = chart({tree.name: tree.distribution}).svg()
    assert chart(tree).svg() == chart([tree]).svg() == chart({tree.name: tree}).svg() == expected
    with pytest.raises(ValueError, match="or a list of trees"):
        chart(tree.distribution)


@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize("view", [{}, {"overview": True}, {"secret": "11"}, {"title": "long " * 50}, {"title": ""}])
def test_a_tree_that_was_cut_short_says_so(view, bare):
    tree = built(Rules(pegs=2, colors=3))
    for finished in True, False:
        picture = draw(replace(tree, finished=finished).book, bare=bare, **view)
        assert ("cut short" in " ".join(texts(parse(picture)))) == ("cut short" in picture.dot()) != finished


def test_palette_colours_the_pegs_and_joins_the_legend():
    svg = parse(draw(KNUTH, palette="coal=#000011,snow=#fffffe,red,green,blue,yellow"))
    root = cards(svg)[""]
    assert [peg.get("fill") for peg in root.iter(SVG + "circle")] == ["#000011"] * 2 + ["#fffffe"] * 2
    assert [letter.get("fill") for letter in root.iter(SVG + "tspan")] == ["#ffffff"] * 2 + ["#000000"] * 2
    assert {"coal", "snow"} <= set(texts(svg))


def test_too_large_a_view_is_refused_with_its_size_and_a_depth_that_fits():
    with pytest.raises(TooLarge, match=r"limit of 120: use `depth=3`,"):
        draw(KNUTH, depth="all", max_nodes=120)
    with pytest.raises(TooLarge, match=r"limit of 119.*`depth=2`,") as refusal:
        draw(KNUTH, depth=3, max_nodes=119)
    assert (refusal.value.limit, refusal.value.depth) == (119, 2)
    with pytest.raises(TooLarge, match="44 nodes"):
        draw(KNUTH, secret="3632", max_nodes=43)
    assert len(cards(parse(draw(KNUTH, depth=3, max_nodes=120)))) == 120


@pytest.mark.parametrize(
    ("arguments", "error", "complaint"),
    [
        ({"depth": 0}, ValueError, "from 1 up"),
        ({"top": -1}, ValueError, "from 0 up"),
        ({"top": 2, "overview": True}, ValueError, "leave out `top`"),
        ({"fit": "85mm", "sheet": True}, ValueError, "leave out `fit`"),
        ({"fit": 85}, ValueError, "such as 85mm"),
        ({"fit": "0mm"}, ValueError, "such as 85mm"),
        ({"fit": "85in"}, ValueError, "up to a metre"),
        ({"theme": "night"}, ValueError, "light, dark or auto"),
        ({"depth": 3, "overview": True}, ValueError, "choose one"),
        ({"secret": "7777"}, ValueError, "symbols 123456"),
        ({"palette": {"1": "red"}}, ValueError, "lists colours in the order"),
        ({"history": "1122"}, ValueError, "not a turn"),
        ({"secret": ""}, ValueError, "no code"),
        ({"secret": "3333", "history": [("1122", (1, 0))]}, ValueError, "gives 1122=0,0"),
        ({"secret": "3333", "history": [("1122", (4, 0))]}, ValueError, "won by 1122"),
        ({"history": [("1234", (1, 0))]}, OffTree, "plays 1122"),
        ({"history": [("1122", (1, 3))]}, ImpossibleReply, "no secret fits"),
    ],
)
def test_bad_requests(arguments, error, complaint):
    with pytest.raises(error, match=complaint):
        draw(KNUTH, **arguments)


def test_secret_that_the_rules_forbid():
    with pytest.raises(ValueError, match="1122 is not a secret"):
        draw(load("no-repeats/minimax").book, secret="1122")


def test_threads_draw_what_one_thread_draws():
    def subtree(white):
        return draw(KNUTH, [("1122", (2, white))], depth=3).svg()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(subtree, [0, 1] * 3)) == [subtree(0), subtree(1)] * 3
