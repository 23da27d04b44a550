import itertools as it
from typing import Iterable


def take(count: int, values: Iterable) -> list:
    return list(it.islice(values, count))


def words(groups: Iterable) -> str:
    return " ".join("".join(group) for group in groups)


print(take(3, it.count()), take(3, it.count(10, -2)), take(3, it.count(0, 0.5)))
print(take(5, it.cycle("ab")), take(5, it.cycle([])), list(it.repeat("x", 2)), take(2, it.repeat(0)))
print(list(it.islice(range(20), 2, 11, 4)), list(it.islice("abcd", 2, None)))
print(list(it.chain([1], "ab", ())), list(it.chain.from_iterable([[1, 2], [3]])))

print(words(it.product("ab", "xyz")), "|", words(it.product("01", repeat=3)))
print(words(it.permutations("abc")), "|", words(it.permutations("aab", 2)))
print(words(it.combinations("abcd", 2)), "|", words(it.combinations_with_replacement("abc", 2)))
print(list(it.combinations("ab", 0)), list(it.combinations("ab", 3)), list(it.product([1], [])))
print(sum(1 for dice in it.product(range(1, 7), repeat=3) if sum(dice) == 10))

print(list(it.accumulate([1, 2, 3, 4])), list(it.accumulate([2, 1, 5, 3], max)))
print(list(it.accumulate([1, 2, 3], lambda a, b: a * b, initial=10)))
print(list(it.takewhile(lambda n: n * n < 20, it.count())))
print(list(it.dropwhile(lambda n: n < 3, [1, 4, 2])))
print(list(it.filterfalse(str.isalpha, "a1b2")), list(it.compress("abc", [1, 0, 1])))
print(list(it.zip_longest("abc", [1])), list(it.zip_longest("a", "xy", fillvalue="-")))
print(list(it.starmap(pow, [(2, 3), (3, 2)])), list(it.pairwise([1, 4, 9])))

print("".join(f"{len(list(run))}{letter}" for letter, run in it.groupby("aaabccaa")))
for length, group in it.groupby(sorted(["bee", "wasp", "ant", "moth"], key=len), key=len):
    print(length, list(group))
print([key for key, _ in it.groupby([1, 1, 2, 1])])

source = iter(range(10))
print(take(2, source), take(2, source), next(source))
first, second = it.tee(source)
print(list(first), list(second))
