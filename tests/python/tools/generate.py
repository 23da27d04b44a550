"""Prints a random program for the seed that it is given. CPython says what that has to print.

Each line works out one expression, and prints its value or the class of its exception.
"""
import random
import re
import sys

WHOLE = ["0", "1", "2", "3", "-1", "-2", "-7", "5", "10", "255", "True", "False", "2**31", "2**53 + 1", "2**63",
         "-2**63", "2**63 - 1", "10**20", "-10**30", "12345678901234567890123"]
SMALL = ["0", "1", "2", "3", "-1", "-2", "-3", "5", "7", "12"]
REAL = ["0.0", "-0.0", "0.5", "1.5", "2.5", "-2.5", "0.1", "2.675", "1e16", "1e-5", "1e22", "123456.789", "-1e-7",
        "1e308", "3.0", "999999.5", "float('inf')", "float('nan')"]
TEXT = ["''", "'a'", "' '", "'ab'", "'Hello, World'", "' a  b\\tc\\n'", "'Größe'", "'ÄÖü ß'", "'a,b,,c'", "'12'", "'-3.5'",
        "'it\\'s'", "'aaa'", "'x\\r\\ny'", "'1_000'", "'two words'"]
SPECIFICATION = [["", "", "<", ">", "^", "=", "*^", "0>"], ["", "", "+", " "], ["", "", "", "#"], ["", "", "0"],
                 ["", "", "7", "14"], ["", "", "", ",", "_"], ["", "", ".0", ".2", ".10"],
                 ["", "", "d", "f", "e", "g", "G", "%", "x", "b", "s"]]
PERCENT = [["", "", "-", "+", "0", " ", "#"], ["", "6", "12"], ["", ".0", ".3"], list("dsrfegxo")]

# In a template, W is a whole number, I a small one, N any number, T a text, L a list, S a set, D a dict and V anything.
TEMPLATES = {
    "W": ["W + W", "W - W", "W * W", "W // W", "W % W", "W & W", "W | W", "W ^ W", "W << I", "W >> I", "~W", "-W", "abs(W)",
          "int(N)", "int(T)", "round(N)", "round(W, I)", "len(T)", "len(L)", "T.find(T)", "T.rfind(T, I)", "T.count(T, I, I)",
          "L.count(V)", "L.index(V)", "pow(W, I, W)", "(W).bit_length()", "math.gcd(W, W)", "math.floor(N)", "math.isqrt(W)",
          "sum(range(I, I, I))", "int(T, 16)", "math.comb(I, I)"],
    "N": ["W", "N + N", "N - N", "N * N", "N / N", "N // N", "N % N", "N ** I", "round(N, I)", "float(T)", "float(N)", "abs(N)",
          "min(N, N)", "max(N, N, N)", "math.sqrt(N)", "math.fmod(N, N)", "sum([N, N, N])", "math.fsum([W / 7, W / 3, 0.1])"],
    "T": ["T + T", "T * I", "T[I]", "T[I:I]", "T[I::I]", "T[::I]", "str(V)", "repr(V)", "ascii(T)", "format(N, F)", "format(T, F)",
          "f'{N!r:>9}'", "P % (N,)", "P % (T,)", "T.upper()", "T.title()", "T.capitalize()", "T.swapcase()", "T.strip()",
          "T.rstrip(T)", "T.replace(T, T)", "T.replace(T, T, I)", "T.center(I, '*')", "T.zfill(I)", "T.rjust(I)",
          "T.join(map(str, L))", "T.expandtabs(I)", "'{1}{0!r}'.format(V, V)", "hex(W)", "bin(W)", "json.dumps(V)",
          "T.removesuffix(T)"],
    "L": ["[V, V]", "[W, W, W]", "[N, W]", "L + L", "L * I", "L[I:I]", "L[I:I:I]", "L[::-1]", "sorted([W, W, W])", "sorted(T)",
          "sorted([T, T, T], key=len, reverse=True)", "list(range(I, I, I))", "list(range(12)[I:I:I])", "list(reversed(L))",
          "list(zip(L, T))", "list(enumerate(T, I))", "T.split()", "T.split(T, I)", "T.rsplit(None, I)", "T.splitlines()",
          "list(T.partition(T))", "list(T.rpartition(T))", "list(divmod(N, N))", "[x for x in L if x]", "sorted(S)",
          "list(D.items())", "changed(L, 'insert', I, V)", "changed(L, 'pop', I)", "changed(L, 'remove', V)",
          "changed(L, '__setitem__', slice(I, I, I), L)", "changed(L, '__setitem__', slice(I, I), T)",
          "changed(L, '__delitem__', slice(I, I, I))", "changed(L, 'extend', T)"],
    "S": ["{W, W, W}", "set(range(I))", "S | S", "S & S", "S - S", "S ^ S", "S.union([W])"],
    "D": ["{T: V, W: V}", "dict(zip(T, L))", "D | D", "{**D, T: V}", "dict.fromkeys(T, W)", "{I: 1, 1.0: 2, True: 3}",
          "changed(D, 'setdefault', T, V)", "changed(D, 'pop', T, None)", "changed(D, 'popitem')"],
    "V": ["W", "N", "T", "L", "D", "(V, V)", "(V,)", "None", "V == V", "N < N", "N == W", "T <= T", "L < L", "S <= S", "V in L",
          "T in T", "W in range(I, I, I)", "not V", "V and V", "V or V", "V if V else V", "N < N <= N", "L[I]", "D.get(T)",
          "T.isdigit()", "T.isalpha()", "T.istitle()", "T.isupper()", "T.startswith(T, I)", "T.endswith((T, T))", "V + V", "V < V",
          "json.loads(json.dumps(V))", "isinstance(V, (int, str))", "max(L, default=V)"],
}
LEAVES = {"W": WHOLE, "I": SMALL, "N": WHOLE[:8] + REAL, "T": TEXT, "L": ["[]", "[1, 2, 3]", "[3, 'a', 2.5, None]", "list(range(9))"],
          "S": ["set()", "{1, 2}", "{0, 2, 5}"], "D": ["{}", "{'a': 1, 'ab': [2]}"], "V": SMALL + TEXT}

PRELUDE = '''import json
import math


def changed(container, method, *arguments):
    getattr(container, method)(*arguments)
    return container


def show(number, work):
    try:
        print(number, repr(work()))
    except Exception as error:
        print(number, type(error).__name__)

'''


def expression(sort: str, depth: int) -> str:
    if sort in "FP":
        parts = [random.choice(options) for options in (SPECIFICATION if sort == "F" else PERCENT)]
        return repr("%" * (sort == "P") + "".join(parts))
    if depth == 0 or sort == "I":
        return f"({random.choice(LEAVES[sort])})"
    template = random.choice(TEMPLATES[sort])
    # Python 3.11 takes neither backslashes nor the same quotes inside an f-string.
    if template.startswith("f'"):
        return template.replace("N", random.choice(WHOLE + REAL[:-2]))
    return "(" + re.sub(r"\b[WINTLSDVFP]\b", lambda found: expression(found[0], random.randrange(depth)), template) + ")"


if __name__ == "__main__":
    random.seed(int(sys.argv[1]))
    sys.stdout.reconfigure(encoding="utf-8")
    print(PRELUDE)
    for number in range(int(sys.argv[2])):
        print(f"show({number}, lambda: {expression(random.choice('WNTLDV'), 3)})")
