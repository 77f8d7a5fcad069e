"""Try every reply at the first nodes of each tree in cases.json, and print what is not impossible."""

import json
from binascii import unhexlify

from core import BadTree, ImpossibleReply, from_bytes

with open("cases.json") as file:
    cases = json.load(file)


def visit(node, depth):
    global visits_left
    print(node.guess, node.remaining)
    if depth == cases["max_depth"]:
        return
    visits_left -= 1
    if visits_left < 0:
        return
    pegs = len(node.guess)
    replies = [(black, white) for black in range(pegs + 1) for white in range(pegs + 2 - black)]
    for black, white in replies if depth else cases["strays"] + replies:
        try:
            child = node.child(black, white)
        except ImpossibleReply:
            continue
        except BadTree:
            print(f"{black},{white} bad")
            continue
        print(f"{black},{white}", end=" ")
        visit(child, depth + 1) if child else print("win")


for tree in cases["trees"]:
    visits_left = cases["max_visits"]
    try:
        visit(from_bytes(unhexlify(tree)).root(), 0)
    except BadTree:
        print("bad")
    print("end")
