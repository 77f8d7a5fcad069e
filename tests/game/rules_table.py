"""Rules that the compiler, the Python runtime and JavaScript must all take, or all refuse. They are plain JSON."""

SYMBOLS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ENGLISH = ["raise", "light", "night", "house"]

# With the pegs, the symbols and any blank, and the counts of secrets and of legal guesses.
VALID = [
    ({}, (4, "123456", 1296, 1296)),
    ({"pegs": None, "colors": None, "secrets": None}, (4, "123456", 1296, 1296)),
    ({"pegs": 9}, (9, "123456", 6**9, 6**9)),
    ({"colors": 36}, (4, SYMBOLS, 36**4, 36**4)),
    ({"colors": 35, "blanks": True}, (4, SYMBOLS[:35] + "_", 36**4, 36**4)),
    ({"pegs": 8, "colors": 8}, (8, "12345678", 2**24, 2**24)),
    ({"pegs": 3, "colors": 10, "no_repeats": True, "no_leading_zero": True}, (3, SYMBOLS[:10], 648, 648)),
    ({"no_repeats": True, "guess_repeats": True}, (4, "123456", 360, 1296)),
    ({"pegs": 2, "symbols": "rGb", "colors": 3}, (2, "rGb", 9, 9)),
    ({"pegs": 2, "symbols": ["R", "G"]}, (2, "RG", 4, 4)),
    ({"feedback": "Wordle"}, (4, "123456", 1296, 1296)),
    ({"feedback": " Black Only"}, (4, "123456", 1296, 1296)),
    ({"feedback": "each_peg", "guesses": "ALL"}, (4, "123456", 1296, 1296)),
    ({"no_repeats": True, "guesses": ["1122", "1234"]}, (4, "123456", 360, 361)),
    ({"secrets": ["cot", "Cat", "CAT", "d_g"], "guesses": ["cog", "cot"]}, (3, "ACDGOT_", 3, 4)),
    ({"secrets": ["\ufeffcat\r", "cot\r\n", ""]}, (3, "ACOT", 2, 2)),
    ({"secrets": [21, [1, 2]], "guesses": "all"}, (2, "123456", 2, 36)),
    ({"secrets": ["ab", "cc"], "symbols": "cba", "guesses": "all"}, (2, "CBA", 2, 9)),
    ({"secrets": ["11"], "guesses": "all", "no_repeats": True, "guess_repeats": True}, (2, "123456", 1, 36)),
    ({"secrets": ["A" * 20, "B" * 20]}, (20, "AB", 2, 2)),
    ({"secrets": ["e\u0301te\u0301", "süß"]}, (3, "STÉÜß", 2, 2)),
    # `pegs` picks from a dictionary.
    ({"secrets": ["a", "cat", "I'm", "horse"], "guesses": ["act", "at"], "pegs": 3}, (3, "ACT", 1, 2)),
    # Turkish has two letters i, and one Turkish word does not make a list Turkish.
    ({"secrets": ["kış", "iki", "İlk"]}, (3, "IKLİŞ", 3, 3)),
    ({"secrets": ["sinir"], "guesses": ["sınır"]}, (5, "INRSİ", 1, 2)),
    ({"secrets": ["kadın", "şehir"]}, (5, "ADEHIKNRİŞ", 2, 2)),
    ({"secrets": ["kadın"]}, (5, "ADIKNİ", 1, 1)),
    ({"secrets": ["ki", "kı"], "symbols": "kiı"}, (2, "KİI", 2, 2)),
    ({"secrets": [*ENGLISH, "İzmir"]}, (5, "AEGHILMNORSTUZ", 5, 5)),
    ({"secrets": [*ENGLISH, "kırık"]}, (5, "AEGHIKLNORSTU", 5, 5)),
    ({"secrets": [*ENGLISH, "İstanbul", "kış"], "pegs": 5}, (5, "AEGHILNORSTU", 4, 4)),
]

# With words from Python's message.
MALFORMED = [
    ({"pegs": 0}, "`pegs` must be a whole number of 1 or more, not 0"),
    ({"pegs": "5"}, "`pegs` must be a whole number of 1 or more, not '5'"),
    ({"pegs": 2.5}, "`pegs` must"),
    ({"colors": -1}, "`colors` must"),
    ({"feedback": "mastermind"}, "no feedback rule: choose from black-white"),
    ({"symbols": ["red", "green"]}, "one letter or digit"),
    ({"symbols": ""}, "one letter or digit"),
    ({"symbols": 6}, "one letter or digit"),
    ({"symbols": "a b"}, "letters A to Z and digits"),
    ({"symbols": "R_G"}, "letters A to Z and digits"),
    ({"symbols": "ÉA"}, "letters A to Z and digits"),
    ({"symbols": "rGR"}, "names a symbol twice"),
    ({"symbols": "RGB", "colors": 4}, "gives 3 colours, but `colors` says 4"),
    ({"secrets": []}, "`secrets` is empty"),
    ({"secrets": "words.txt"}, "takes a list of codes"),
    ({"secrets": ["mouse", "cat", "dog"]}, "'MOUSE' has 5 pegs, but the others have 3"),
    ({"secrets": ["cat"], "pegs": 4}, "'CAT' has 3 pegs, but the game has 4"),
    ({"secrets": ["cat"], "guesses": ["bird"]}, "'BIRD' has 4 pegs"),
    ({"secrets": ["cat", "c-t"]}, "'C-T' holds '-'"),
    ({"secrets": ["cat", "dog"], "symbols": "act"}, "'DOG' holds 'D', but the symbols are ACT"),
    ({"secrets": ["1_"], "colors": 2}, "`blanks` allows it"),
    ({"secrets": ["cat"], "guesses": "all"}, "the symbols are 123456"),
    ({"guesses": ["1239"]}, "the symbols are 123456"),
    ({"secrets": ["AB", "AA"], "no_repeats": True}, "'AA' repeats a symbol"),
    ({"secrets": ["10", "01"], "no_leading_zero": True}, "'01' starts with 0"),
]
INFEASIBLE = [
    ({"pegs": 10, "colors": 2}, "10 pegs are past the limit of 9"),
    ({"pegs": 10**9}, "limit of 9"),
    ({"pegs": 12, "feedback": "wordle"}, "12 pegs are past the limit of 7 under wordle"),
    ({"colors": 37}, "limit of 36"),
    ({"colors": 36, "blanks": True}, "limit of 36"),
    ({"pegs": 7, "colors": 11}, "limit of 16,777,216"),
    ({"pegs": 9, "colors": 9, "no_repeats": True, "guess_repeats": True}, "limit of 16,777,216"),
    ({"colors": 3, "no_repeats": True}, "no secret"),
    ({"pegs": 6, "colors": 3, "no_repeats": True, "guess_repeats": True}, "no secret"),
    ({"symbols": "0", "no_leading_zero": True}, "no secret"),
    ({"secrets": ["A" * 21]}, "limit of 20"),
    ({"secrets": ["ABCDEFGH"], "feedback": "wordle"}, "limit of 7"),
    ({"secrets": ["1" * 7], "guesses": "all"}, "limit of 262,144"),
]
