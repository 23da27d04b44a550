letters = "abcdefgh"
digits = list(range(8))

bounds = [
    (2, 5, None), (None, 3, None), (5, None, None), (-3, None, None),
    (None, -3, None), (5, 2, None), (-100, 100, None), (100, None, None),
    (None, None, 2), (1, None, 3), (None, None, -1), (5, 2, -1),
    (2, 5, -1), (None, 2, -2), (100, -100, -3), (3, -1, -1), (0, None, -1),
]
for start, stop, step in bounds:
    print(repr(letters[start:stop:step]), digits[start:stop:step], range(8)[start:stop:step])

print((1, 2, 3)[1:], (1, 2, 3)[2:], (1, 2, 3)[3:], [][::-1], repr(""[1:5]))
print(letters[:-0], letters[-0:], letters[1:][::2][-1], letters[: 10 ** 30])
print(digits[:] == digits, digits[:] is digits, letters[slice(1, 6, 2)])

items = list(range(6))
items[1:3] = ["a", "b", "c"]
print(items)
items[2:2] = (7, 8)
print(items)
items[4:1] = [99]
print(items)
items[:4] = []
print(items)
items[len(items):] = "yz"
print(items)
items[::2] = range(4)
print(items)
del items[1::3]
print(items)
del items[::-2]
print(items)
same = items
items[:] = items[::-1] + items
print(same)
items[1:2] = items
print(items)

try:
    items[::2] = [1]
except ValueError as e:
    print(e)
try:
    print(letters[::0])
except ValueError as e:
    print(e)
try:
    print(letters[: len(letters) / 2])
except TypeError as e:
    print(e)
