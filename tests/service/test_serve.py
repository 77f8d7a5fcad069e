"""The command: its options, its refusals, and how it stops."""

import shutil
import signal
import socket
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

import mmtree
from tests.formats.trees import from_steps
from tests.service.servers import MARKUP, serving, wait_until_gone


def test_workers_serve_the_given_files_and_no_more(own_server):
    names = [tree["name"] for tree in own_server.get("/v1/trees").json]
    assert names == [MARKUP, "classic/minimax", "no-repeats/simple"]
    assert own_server.get("/v1/next", tree="classic/minimax", history="1122=1,0").json["guess"] == "1344"
    assert own_server.get("/v1/next", tree="classic/minimax", history="1122=1,1 3344=0,1").json["remaining"] == 52
    assert own_server.get("/v1/next", tree="classic/entropy").status == 404


def test_an_odd_name_stays_out_of_headers(own_server, marked_up):
    answer = own_server.get("/v1/file", tree=MARKUP)
    assert answer.body == marked_up.read_bytes()
    assert answer.headers.get_filename() == "script-img-src-x-onerror-document-title-run-trees-20.msgpack"


@pytest.mark.parametrize("history", ["1122=1,0", "1111=1,0", "nonsense"])
def test_cors_admits_the_named_origins_only(own_server, history):
    for origin, admitted in {"https://app.example": True, "http://localhost:5173": True, "https://b.c": False}.items():
        headers = own_server.get("/v1/next", {"Origin": origin}, tree="classic/minimax", history=history).headers
        assert headers["Access-Control-Allow-Origin"] == (origin if admitted else None)
        assert "Origin" in headers["Vary"]


@pytest.mark.parametrize(("method", "headers"), [("GET", "if-none-match"), ("HEAD", "cache-control, pragma")])
def test_a_preflight_admits_conditional_requests(own_server, method, headers):
    asked = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": headers}
    answer = own_server.get("/v1/file", asked | {"Origin": "https://app.example"}, "OPTIONS")
    assert (answer.status, answer.headers["Access-Control-Allow-Headers"]) == (200, headers)
    assert own_server.get("/v1/file", asked | {"Origin": "https://b.c"}, "OPTIONS").status == 400


@pytest.mark.parametrize("path", ["/v1/next", "/v1/file"])
def test_only_local_names_and_those_of_cors_are_answered(own_server, path):
    for host in "localhost:8000", "LOCALHOST", "game.localhost", "[::1]:80", "app.example":
        assert own_server.get(path, {"Host": host}, tree="classic/minimax").status == 200
    for host in "rebound.example:8000", "localhost.rebound.example", "127.0.0.1.example", "www.app.example", "":
        answer = own_server.get(path, {"Host": host}, tree="classic/minimax")
        assert (answer.status, "--cors" in answer.json["error"]) == (400, True)


def test_no_process_outlives_a_killed_server():
    with serving("classic/minimax", "--workers", 2) as server:
        assert server.get("/v1/next", history="1356=1,1").json["remaining"] == 252
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert len(family) >= 3
        server.process.kill()
        wait_until_gone(family)


def test_abandoned_pictures_do_not_keep_it_from_stopping():
    with serving("classic/minimax") as server:
        for _ in range(32):
            with socket.create_connection(("127.0.0.1", server.port)) as client:
                client.sendall(b"GET /v1/picture?depth=all HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert server.get("/v1/next", history="1356=1,1").json["guess"] == "1126"
        family = psutil.Process(server.process.pid).children(recursive=True)
    # `serving` has checked that the log is empty, so no request had to be cancelled at the stop.
    wait_until_gone(family)


def test_a_lone_tree_needs_no_name_outlives_its_file_and_says_if_it_was_cut_short(marked_up, tmp_path):
    copy = tmp_path / "copy.msgpack"
    mmtree.save(tree := replace(mmtree.load(marked_up), finished=False), copy)
    with serving(copy) as server:
        copy.unlink()
        assert server.get("/v1/next").json["remaining"] == 18
        assert server.greeting.startswith(f"Serving {MARKUP} (cut short) at")
        assert server.get("/v1/trees").json[0]["finished"] is False
        reply, _ = tree.book.root().children()[0]
        for history in "", "{}: {} black {} white".format(tree.book.root().guess, *reply):
            assert server.get("/v1/next", history=history).json["finished"] is False
        assert b"cut short" in server.get("/v1/picture").body
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0


def test_a_busy_port_is_refused(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in cli("serve", "classic/simple", "--port", port, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["notes.txt"], 1, "notes.txt: not an mmtree file"),
        (["a.msgpack", "b.msgpack"], 2, "a.msgpack and b.msgpack both hold a tree named"),
        (["--cors", "example.org"], 2, "such as https://example.org"),
        (["--palette", "red,blue"], 2, "--palette needs 6 colours"),
        (["--palette", "red,bleu"], 2, "'bleu' is no colour"),
    ],
)
def test_bad_settings_are_refused_before_it_listens(cli, tmp_path, marked_up, arguments, status, cause):
    (tmp_path / "notes.txt").write_text("1122")
    for name in ("a.msgpack", "b.msgpack"):
        shutil.copy(marked_up, tmp_path / name)
    done = cli("serve", *arguments, "--port", 0, "--workers", 2, status=status)
    assert (done.stdout, cause in done.stderr) == ("", True), done.stderr


def test_a_tree_with_true_checksums_but_false_contents_is_refused(cli, tmp_path):
    plays_1_for_both = from_steps(mmtree.Rules(pegs=1, colors=2), [("1", 0, 0, True), ("1", 1, 0, True)])
    for file in "false.msgpack", "false.sqlite":
        mmtree.save(plays_1_for_both, tmp_path / file)
        done = cli("serve", file, "--port", 0, status=1)
        assert (done.stdout, f"{file}, crafted: the tree is unsound" in done.stderr) == ("", True), done.stderr


def test_without_the_extra_it_says_how_to_get_it():
    without = "import sys; sys.modules['fastapi'] = None; from mmtree.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", without, "serve", "--port", "0"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("error: serving needs the `serve` extra: install mmtree again")


def test_other_feedback_rules_and_lists_of_words(tmp_path):
    words = ["CRANE", "CRATE", "TRACE", "SLATE", "STALE", "ÉCLAT"]
    histories = {
        "black-only": ["crane=2/5", "CRANE=2"],
        "each-peg": ["éclat=0,3", "CRATE=3,2"],
        "wordle": ["crane=🟩🟩🟩⬛🟩", "ÉCLAT=-Y-YY"],
    }
    trees = {feedback: mmtree.build(mmtree.Rules(secrets=words, feedback=feedback)) for feedback in histories}
    for feedback, tree in trees.items():
        mmtree.save(tree, tmp_path / "words.sqlite", feedback)
    rhymes = mmtree.Rules(secrets=["BATCH", "LATCH", "MATCH", "PATCH"], guesses=["BLIMP", "WITCH"], feedback="wordle")
    mmtree.save(mmtree.build(rhymes, hard=True), tmp_path / "words.sqlite", "hard")
    with serving(tmp_path / "words.sqlite") as server:
        listing = {listed["name"]: listed for listed in server.get("/v1/trees").json}
        for name in trees:
            listed = listing[name]
            assert (listed["rules"]["feedback"], listed["rules"]["has_lists"], listed["colors"]) == (name, True, {})
            for history in "", *histories[name]:
                assert (
                    server.get("/v1/next", tree=name, history=history).json
                    == mmtree.advise(trees[name], history).as_json()
                )
            assert server.get("/v1/picture", tree=name, secret="éclat").status == 200
        assert server.get("/v1/next", tree="wordle", history="CRANE=GGGGY").status == 409
        # BLIMP would tell them all apart, but breaks hard mode.
        assert server.get("/v1/next", tree="hard", history="WITCH=--GGG").json["guess"] == "BATCH"
        assert server.get("/v1/next", tree="hard", history="WITCH=--GGG BLIMP=-Y---").json["guess"] == "LATCH"


def test_a_palette_colours_every_game_that_it_covers():
    palette = "pink,red,blue,green,black,sky=#87ceeb"
    with serving("classic/minimax", "super/simple", "--palette", palette) as server:
        assert [tree["colors"]["1"]["name"] for tree in server.get("/v1/trees").json] == ["pink", "red"]
        assert server.get("/v1/next", tree="classic/minimax", history="pink pink red red=1,0").json["guess"] == "1344"
        assert b"#87ceeb" in server.get("/v1/picture", tree="classic/minimax", secret="6666").body
        assert server.get("/v1/build", pegs=2).json["colors"]["6"]["name"] == "sky"
        assert b'"name": "sky"' in server.get("/").body
