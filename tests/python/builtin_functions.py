def loud(value: object) -> object:
    print("evaluate", value)
    return value


print()
print(1, "a", None, sep="")
print("a", "b", sep=", ", end="!\n")
print("x", "y", sep=None, end=None, flush=True)
print(abs(-3), pow(2, 5), pow(2, 0.5), divmod(17, 5), round(2.567, ndigits=1))
print(min(3, 1, 2), max([3, 1, 2]), max("abc"), min([], default=None), max((1, 2), (1, 3)))
print(sum([]), sum([1, 2], 10), sum([1, 0.5]), sum([[1], [2]], []), sum([True, True], start=1))
print(any([]), all([]), any([0, "", 3]), all([1, "a", []]))
print(list(enumerate("ab")), list(enumerate("ab", start=5)))
print(list(zip("abc", [1, 2])), list(zip("ab")), list(zip()))
print(list(map(int, "123")), list(map(pow, [2, 3], [3, 2, 1])))
print(list(filter(None, [0, 1, "", "a"])), list(filter(str.isdigit, "a1b2")))
print(list(reversed([1, 2])), "".join(reversed("abc")), tuple(reversed((1, 2))))

doubled = map(lambda n: n * 2, [1, 2, 3])
print(next(doubled), list(doubled), list(doubled))
letters = iter("abcde")
print(list(zip(letters, letters)), next(letters, "end"))
stack = [1, 0, 2, 3]
print(list(iter(stack.pop, 0)))

for value in (0, 1.5, "", "0", [], (0,), {}, set(), None, True, range(0)):
    print(repr(value), str(value), bool(value), type(value))
print(isinstance(True, int), isinstance(1, float), isinstance(1, (str, int)), isinstance(1, int | str))
print(type(1) == int, type("a") is str, type(int), type(len).__name__, type(loud).__name__)
print(callable(len), callable(int), callable(3), hash(7), hash(1.0) == hash(1))
print(id(stack) == id(stack), repr(str()), len, None is None)

print(0 or "default", 1 and 2, [] and 1, None or 0, not "", not [0])
print(loud(0) and loud(1), loud(2) or loud(3))
print(loud(1) < loud(2) < loud(0) < loud(9))
print(loud("yes") if loud(False) else loud("no"))
try:
    list(zip([1], [1, 2], strict=True))
except ValueError as e:
    print(e)
