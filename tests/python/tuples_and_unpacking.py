def extremes(values: list[int]) -> tuple[int, int]:
    return min(values), max(values)


print((), (1,), (1), (1, "a", (2.0,)), tuple("ab"), tuple([]))
point = 3, 4
print(point + (5,), point * 2, point[-1], len(point), 4 in point)
print((1, 2, 1).count(1), (1, 2, 1).index(2), (1, 2) < (1, 2, 0), (2, "a") > (1, "z"))
before = point
point += (9,)
print(before, point)
holder = ([], 1)
holder[0].append("changed")
print(holder)

low, high = extremes([4, 9, 2])
low, high = high, low
print(low, high)
first, *rest = range(4)
*front, last = "abc"
head, *middle, tail = 1, 2
print(first, rest, front, last, head, middle, tail)
(a, b), [c, (d, e)] = (1, 2), (3, "xy")
(only,) = [7]
key, other = {"k": 1, "l": 2}
print(a, b, c, d, e, only, key, other)

values = [10, 20, 30]
values[0], values[2] = values[2], values[0]
index = 0
index, values[index] = 1, 99
print(values, index)
x = y = []
x.append(1)
print(y, (*x, *"ab", 0), *values)

for number, (name, *marks) in enumerate([("Ann", 5, 6), ("Ben",)], 1):
    print(number, name, marks)
print(list(zip(*[(1, "a"), (2, "b")])))
board = {(0, 1): "tree"}
board[2, 3] = "leaf"
print(board, board[0, 1])

for source in ([1], [1, 2, 3], 5, None):
    try:
        a, b = source
    except (ValueError, TypeError) as error:
        print(type(error).__name__, error)
try:
    a, b, *rest = [1]
except ValueError as error:
    print(error)
