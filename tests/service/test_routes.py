import json
from base64 import b64decode
from collections import Counter
from dataclasses import fields
from functools import cache
from http.client import HTTPConnection
from itertools import product
from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest

import mmtree
from mmtree import Hint, catalogue
from mmtree.game import score, spell_turn
from mmtree.service import jobs

KNUTH = "classic/minimax"


def test_every_classic_secret_is_found(server, request):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    request.addfinalizer(connection.close)

    @cache
    def ask(history):
        connection.request("GET", f"/v1/next?tree={KNUTH}&history={'+'.join(map(spell_turn, history))}")
        return json.load(connection.getresponse())

    lengths, arrivals = Counter(), Counter()
    for secret in map("".join, product("123456", repeat=4)):
        history = ()
        while guess := ask(history)["guess"]:
            arrivals[history] += 1
            history += ((guess, score(guess, secret)),)
        assert history[-1][0] == secret
        lengths[len(history)] += 1
    assert (sum(length * games for length, games in lengths.items()), max(lengths)) == (5801, 5)
    assert all((ask(history)["remaining"], ask(history)["source"]) == (n, "tree") for history, n in arrivals.items())


@pytest.mark.parametrize(
    ("history", "options", "source"),
    [
        ([], {}, "tree"),
        (["1122=0,3"], {}, "tree"),
        (["1122=4,0"], {}, "solved"),
        (["1122=1,1", "3344=0,1"], {}, "computed"),
        (["5656=1,0"], {}, "tree"),
        (["1122=1,0"], {"strategy": "optimal"}, "computed"),
        (["1111=1,0"], {"strategy": "entropy"}, "computed"),
        (["red red blue blue = 1 black", "1344=0A1B"], {}, "tree"),
        (["pink pink red red = 1,0"], {"palette": "pink,red,blue,green,black,white"}, "tree"),
    ],
)
def test_next_answers_as_the_command_does(server, cli, history, options, source):
    flags = [f"--{key}={value}" for key, value in options.items()]
    printed = json.loads(cli("next", KNUTH, *history, *flags, "--json").stdout)
    assert printed["source"] == source
    assert server.get("/v1/next", tree=KNUTH, history=" ".join(history), **options).json == printed
    assert server.get("/v1/next", tree="Classic/Knuth", history=history, **options).json == printed


def test_a_searched_tree_follows_other_colours_and_goes_on_searching(server):
    renamed = server.get("/v1/next", tree="super/optimal", history="55678=0,2").json
    assert (renamed["source"], renamed) == ("tree", mmtree.advise("super/optimal", "55678=0,2").as_json())
    searched = server.get("/v1/next", tree="classic/optimal-within-5", history="1122=1,0").json
    assert (searched["total"], searched["proved_optimal"], searched["sure_win"]) == (898, True, True)


def test_a_long_proof_gives_its_best_so_far(monkeypatch):
    monkeypatch.setattr(jobs, "SEARCH_SECONDS", 0.01)
    hint = jobs.next_guess(mmtree.load("super/minimax"), ["12345=0,2 11667=1,1"], "optimal", None)
    assert (hint["finished"], hint["proved_optimal"], hint["total"] > hint["lower_bound"]) == (False, False, True)


def test_a_history_that_nothing_fits_carries_the_corrections(server, cli):
    history = "1122=1,0 1344=0,1 3526=1,2 1462=3,0"
    answer = server.get("/v1/next", tree=KNUTH, history=history)
    assert answer.status == 409
    assert answer.json == json.loads(cli("next", KNUTH, history, "--json", status=3).stdout)
    assert answer.json["without_turn"] == [0, 1, 2, 7]
    assert answer.json["corrections"]


@pytest.mark.parametrize(
    ("path", "query", "status", "cause"),
    [
        ("/v1/next", {"tree": []}, 400, "name a tree"),
        ("/v1/next", {"tree": "classic/best"}, 404, "no tree 'classic/best'"),
        ("/v1/next", {"histroy": "1122=1,0"}, 400, "histroy: no such parameter"),
        ("/v1/next", {"history": "1192=1,0"}, 400, "9"),
        ("/v1/next", {"history": "1122"}, 400, "no reply"),
        ("/v1/next", {"history": b"\xff\0"}, 400, "the symbols are 123456"),
        ("/v1/next", {"history": "1122=4,0 1344=0,1"}, 400, "won the game"),
        ("/v1/next", {"history": "1122=1,0 " * 101}, 400, "limit of 100 turns"),
        ("/v1/next", {"history": "1122=0,5"}, 409, "1122=0,5"),
        ("/v1/next", {"strategy": "best"}, 400, "no strategy 'best'"),
        ("/v1/picture", {"depth": 0}, 400, "depth"),
        ("/v1/picture", {"fit": "wide"}, 400, "such as 85mm"),
        ("/v1/picture", {"depth": 3, "fit": "85mm", "bare": True}, 422, "use `depth=2` or `top=5`"),
        ("/v1/picture", {"secret": "12"}, 400, "pegs"),
        ("/v1/picture", {"secret": "1234", "overview": True}, 400, "choose one"),
        ("/v1/picture", {"history": "1122=1,3"}, 409, "1122=1,3"),
        ("/v1/picture", {"history": "1111=1,0"}, 422, "the tree plays 1122"),
        ("/v1/picture", {"tree": "super/minimax", "depth": 10**9}, 422, "limit of 1,500"),
        ("/v1/picture", {"tree": "super/minimax", "depth": "all"}, 422, "limit of 1,500: use `depth=3`"),
        ("/v1/picture", {"depth": "deep"}, 400, "depth: input should be a valid integer"),
        ("/v1/build", {"tree": [], "pegs": 6, "colors": 9}, 422, "past the server's limit of 262,144"),
        ("/v1/build", {"tree": [], "pegs": 8, "colors": 10}, 422, "past the server's limit of 262,144"),
        ("/v1/build", {"tree": [], "pegs": 9, "colors": 4}, 422, "limit of 32,768 for 9 pegs"),
        ("/v1/build", {"tree": [], "pegs": 6, "feedback": "wordle"}, 422, "limit of 32,768"),
        ("/v1/build", {"tree": [], "pegs": 10**30}, 422, "past the limit"),
        ("/v1/build", {"tree": [], "pegs": 0}, 400, "`pegs` must be"),
        ("/v1/build", {"tree": [], "pegs": 7, "no_repeats": True}, 422, "no secret fills 7 pegs"),
        ("/v1/build", {"tree": [], "strategy": "best"}, 400, "no strategy 'best'"),
        ("/v1/build", {"tree": [], "feedback": "loud"}, 400, "'loud'"),
        ("/v1/build", {"tree": [], "secrets": "words.txt"}, 400, "secrets: no such parameter"),
        ("/v2/next", {}, 404, "/openapi.json"),
        ("/v1/next", {"method": "POST"}, 405, "method not allowed"),
    ],
)
def test_errors_are_json_with_the_cause(server, path, query, status, cause):
    answer = server.get(path, **{"tree": KNUTH} | query)
    assert (answer.status, cause in answer.json["error"]) == (status, True), answer.json


def test_the_longest_history_is_answered(server):
    assert server.get("/v1/next", tree=KNUTH, history="1122=1,0 " * 100).json["remaining"] == 256


@pytest.mark.parametrize("path", ["/v1/next", "/v1/file", "/v1/picture"])
def test_a_request_cannot_name_a_path(server, marked_up, path):
    assert server.get(path, tree=marked_up).status == 404


def test_trees_lists_the_catalogue_with_figures_and_files(server):
    trees = {tree["name"]: tree for tree in server.get("/v1/trees").json}
    assert list(trees) == catalogue.names()
    assert trees[KNUTH].items() >= mmtree.load(KNUTH).figures.items()
    assert trees[KNUTH]["colors"]["1"]["name"] == "red"
    assert trees[KNUTH]["file"] == f"v1/file?tree={KNUTH}"
    assert server.get("/v1/file", tree=KNUTH).body == catalogue.read(KNUTH)


@pytest.mark.parametrize("view", [{}, {"depth": 1}, {"secret": "3632", "top": 0, "fit": "85mm", "theme": "auto"}])
def test_a_picture_is_the_one_that_the_command_draws(server, cli, view):
    answer = server.get("/v1/picture", tree=KNUTH, history="1122=1,0", **view)
    assert answer.headers["Content-Type"] == "image/svg+xml"
    assert ElementTree.fromstring(answer.body).tag.endswith("svg")
    flags = [f"--{key}={value}" for key, value in view.items()]
    assert answer.body.decode() == cli("render", KNUTH, "1122=1,0", *flags, "-o", "-").stdout


REQUESTS = [
    ("/", {}),
    ("/index.html", {}),
    ("/health", {}),
    ("/v1/trees", {}),
    ("/v1/file", {"tree": KNUTH}),
    ("/v1/next", {"tree": KNUTH}),
    ("/v1/next", {"tree": KNUTH, "history": "1356=1,1"}),
    ("/v1/picture", {"tree": KNUTH}),
    ("/v1/build", {"pegs": 2}),
]


@pytest.mark.parametrize(("path", "query"), REQUESTS)
def test_an_answer_is_not_sent_twice(server, path, query):
    tag = server.get(path, **query).headers["ETag"]
    for tags in tag, f'"another", W/{tag}', "*":
        assert server.get(path, {"If-None-Match": tags}, **query)[::2] == (304, b"")
    assert server.get(path, {"If-None-Match": '"another"'}, **query).status == 200


@pytest.mark.parametrize(("path", "query"), [*REQUESTS, ("/openapi.json", {}), ("/v1/file", {"tree": "gone"})])
def test_head_gives_the_headers_of_get(server, path, query):
    whole, head = server.get(path, **query), server.get(path, method="HEAD", **query)
    assert (head.status, dict(head.headers, date="")) == (whole.status, dict(whole.headers, date=""))
    assert set(server.get(path, method="POST").headers["Allow"].split(", ")) == {"GET", "HEAD"}


@pytest.mark.parametrize("path", ["/v1/trees/", "/v1/next/", "/health/", "/openapi.json/"])
def test_a_stray_slash_redirects_within_a_proxys_prefix(server, path):
    answer, proxy = server.get(path, tree="a b"), "https://proxy.example/games"
    assert answer.status == 307
    assert urljoin(proxy + path, answer.headers["Location"]) == f"{proxy}{path.rstrip('/')}?tree=a+b"


def test_answers_may_be_cached_but_not_errors_or_health(server):
    answers = [server.get("/v1/next", tree=KNUTH, history=history) for history in ("", "1111=1,0", "1122=1,3")]
    caching = [answer.headers["Cache-Control"] for answer in (*answers, server.get("/health"))]
    assert caching == ["public, max-age=300"] * 2 + ["no-store"] * 2


def test_no_other_site_is_let_in_unasked(server):
    assert "Access-Control-Allow-Origin" not in server.get("/v1/trees", {"Origin": "https://app.example"}).headers


def test_openapi_describes_the_routes_and_their_answers(server):
    api = server.get("/openapi.json").json
    assert set(api["paths"]) == {"/v1/next", "/v1/trees", "/v1/file", "/v1/picture", "/v1/build", "/health"}
    schemas = api["components"]["schemas"]
    assert set(schemas["Next"]["properties"]) == {each.name for each in fields(Hint) if each.repr}
    assert set(schemas["Description"]["properties"]) <= set(server.get("/v1/trees").json[0])


@pytest.mark.parametrize("rules", [{"pegs": 3, "colors": 5, "blanks": True}, {"pegs": 3, "feedback": "wordle"}])
def test_a_built_tree_is_the_one_that_the_library_builds(server, rules):
    answer, tree = (
        server.get("/v1/build", **rules, strategy="Knuth").json,
        mmtree.build(mmtree.Rules(**rules), "minimax"),
    )
    assert answer.items() >= tree.figures.items()
    assert b64decode(answer["file"].removeprefix("data:application/octet-stream;base64,")) == tree.to_bytes()


@pytest.mark.parametrize("feedback", ["black-only", "each-peg", "wordle"])
@pytest.mark.parametrize("strategy", ["lookahead", "optimal"])
def test_it_searches_under_every_feedback_rule(server, feedback, strategy):
    rules = {"pegs": 3, "colors": 3, "feedback": feedback}
    answer = server.get("/v1/build", **rules, strategy=strategy).json
    assert answer.items() >= mmtree.build(mmtree.Rules(**rules), strategy).figures.items()


@pytest.mark.parametrize(
    ("pegs", "colors", "name"), [(2, 9, "2x9/optimal"), (2, 25, "2x25/lookahead"), (9, 2, "9x2/entropy")]
)
def test_a_long_search_gives_way_to_a_quicker_strategy_and_is_never_cut_short(pegs, colors, name):
    description = jobs.build(mmtree.Rules(pegs=pegs, colors=colors), "optimal", None)
    assert (description["name"], description["finished"]) == (name, True)


def test_a_search_that_the_catalogue_holds_is_not_repeated():
    assert jobs.build(mmtree.Rules(pegs=5, colors=8), "optimal", None)["total"] == 178_292
