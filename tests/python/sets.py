odd = {1, 3, 5, 7, 9}
prime = set([2, 3, 5, 7, 7])
print(len(prime), 2 in prime, 4 not in prime, set(), {1}, bool(set()), type({}).__name__)
print(sorted(odd | prime), sorted(odd & prime), sorted(odd - prime), sorted(odd ^ prime))
print(sorted(odd.union([0], (2,))), sorted(odd.intersection(range(4))))
print(sorted(odd.difference([1], [9])), sorted(odd.symmetric_difference([1, 2, 2])))
print({3, 5} <= odd, odd < odd, odd <= odd, odd > {1}, odd >= prime, odd <= prime)
print({3}.issubset([3, 4]), odd.issuperset([1, 3]), odd.isdisjoint([2, 4]))
print({1, 2} == {2, 1}, {1} == [1], len({1, 1.0, True}), len({(1, 2), (1, 2), (2, 1)}))

seen = set("banana")
alias = seen
backup = seen.copy()
print(seen.add("x"), sorted(seen))
seen.discard("missing")
seen.remove("b")
seen.update("yz", ["w"])
print(sorted(seen))
seen |= {"q"}
seen -= {"a"}
seen &= set("nqxyz")
seen ^= {"n", "m"}
print(sorted(alias), sorted(backup))
seen.difference_update("xy")
seen.intersection_update("mq")
print(sorted(seen))

drained = []
while seen:
    drained.append(seen.pop())
print(sorted(drained), seen)
backup.clear()
print(backup, sum(odd), min(odd), sorted({*odd, *range(3)}))

edge = frozenset(["a", "b"])
distances = {edge: 4}
print(distances[frozenset("ba")], edge == {"a", "b"}, frozenset(), frozenset([1]))
print(type(edge | {"c"}).__name__, len({edge, frozenset("ab")}))

for action in (lambda: odd.remove(2), lambda: set().pop(), lambda: {[1]}, lambda: odd[0]):
    try:
        action()
    except (KeyError, TypeError) as e:
        print(type(e).__name__, e)
try:
    for n in odd:
        odd.add(n + 100)
except RuntimeError as e:
    print(e)
