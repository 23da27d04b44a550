ages = {"Cleo": 14, "Ann": 12}
ages["Ben"] = 13
ages["Cleo"] += 1
print(ages, len(ages), "Ann" in ages, 12 in ages, 12 in ages.values())
print(ages.keys(), ages.values(), ages.items())
print(ages.get("Dan"), ages.get("Dan", 0), ages.get("Ann", 0))
print(ages.setdefault("Ann", 1), ages.setdefault("Dan", 11), ages.setdefault("Eve"))
print(ages.pop("Eve"), ages.pop("Eve", "gone"), ages.popitem(), ages)
del ages["Cleo"]
ages["Cleo"] = 16
print(list(ages), list(reversed(ages)), max(ages, key=ages.get))

names = ages.keys()
ages.update({"Ann": 20}, Fay=9)
ages.update([("Gil", 8)])
print(names, len(names), ("Fay", 9) in ages.items())
print(sorted(names & {"Ann", "Zoe"}), sorted(names - {"Ann"}))

print(dict(a=1, b=2), dict([(1, 2)]), dict(zip("xy", range(2))), dict(), bool({}))
print(dict.fromkeys("abca", 0), list(dict.fromkeys([3, 1, 3, 2])))
print({"a": 1, "b": 2} | {"a": 3}, {**{"a": 1}, "b": 2, **{"a": 5}})
print({"a": 1, "b": 2} == {"b": 2, "a": 1}, {"a": 1} != {"a": 2})
print({1: "int", 1.0: "float", True: "bool"}, {None: 0, (1, 2): [3]})

settings = {"size": [9, 9]}
backup = settings.copy()
settings |= {"speed": 2}
settings["size"][0] = 5
print(settings, backup)
settings.clear()
print(settings, backup)

groups: dict[int, list[str]] = {}
for word in "the quick fox ran over seven logs".split():
    groups.setdefault(len(word), []).append(word)
for length, words in groups.items():
    print(length, words)

squares = {n: n * n for n in range(200)}
for n in list(squares):
    if n % 50:
        del squares[n]
squares[1] = 1
print(squares)

try:
    for n in squares:
        squares[n + 1000] = 0
except RuntimeError as e:
    print(e)
try:
    {}.popitem()
except KeyError as e:
    print(e)
