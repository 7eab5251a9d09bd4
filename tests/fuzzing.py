"""Values that programs mishandle."""

import os

# Set MANGALA_TEST_FUZZ to another number for other inputs.
SEED = int(os.environ.get("MANGALA_TEST_FUZZ", "1"))

TEXTS = [
    *("", " ", "0", "1", "-1", "7", "1.5", "1e999", "NaN", "null", "true", "on", "²", "١", "1_0"),
    *(str(2**31), str(2**63), "9" * 30, "9" * 5000, "a" * 12, "x" * 600, "5+3", "0+0", "+"),
    *("\0", "a\0b", "\r\nSet-Cookie: a=b", "\u202e", "İıŞş", "🪨" * 30, "e\u0301" * 40, "\uffff"),
    *("'", '"', "\\", "%", "%s", "{0}", "{{ 7 }}", "<script>", "' OR 1=1 --", "[]", "{}", "[["),
    *("../..", "/", "//", "http://[", "/\\x", "?", "#", "__class__", "a,b", "1.2.3", "-0"),
    *("0000-00-00", "9999-12-31 23:59:59", "0001-01-01", "2030-02-30", "25:61"),
]
NUMBERS = [0, 1, -1, 2, 6, 2**31, 2**63, -(2**63) - 1, 10**200]
JSON = [*NUMBERS, *TEXTS, "\ud800", None, True, False, 1.5, float("inf"), [], ["1"], {}, {"a": 1}]


def mutated(chance, text):
    """A near miss gets further into the code than nonsense does."""
    cut = chance.randint(0, len(text))
    odd = chance.choice(TEXTS)
    return chance.choice([odd, odd, text[:cut], text.upper(), text[:cut] + odd + text[cut:]])


def mutated_json(chance, value):
    """The same but for one part, at any depth."""
    if isinstance(value, dict | list) and value and chance.random() < 0.9:
        twin = value.copy()
        place = chance.choice([*twin] if isinstance(twin, dict) else range(len(twin)))
        if chance.random() < 0.1:
            del twin[place]
        else:
            twin[place] = mutated_json(chance, twin[place])
        return twin
    if chance.random() < 0.5 and type(value) in (str, int):
        return mutated(chance, value) if type(value) is str else value + chance.choice([-1, 1, 2])
    return chance.choice(JSON)
