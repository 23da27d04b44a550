def noisy(n: int) -> int:
    print("see", n)
    return n


def scaled(rows: list[list[int]], factor: int) -> list[list[int]]:
    return [[cell * factor for cell in row] for row in rows]


print([n * n for n in range(6)], [n for n in range(20) if n % 2 if n % 3 == 0])
print(["even" if n % 2 == 0 else n for n in range(4)])
print([(x, y) for x in range(3) for y in range(x)])
matrix = [[1, 2, 3], [4, 5, 6]]
print([cell for row in matrix for cell in row], scaled(matrix, 10))
print([[row[i] for row in matrix] for i in range(3)])
print({word: len(word) for word in ["tree", "leaf", "mushroom"]})
print({n % 3: n for n in range(7)}, sorted({c.lower() for c in "Abracadabra"}))
print([a + b for a, b in zip("abc", "xyz")], [rest for _, *rest in matrix])
print([(a, b, c) for c in range(14) for b in range(c) for a in range(b) if a * a + b * b == c * c])

x = "outer"
print([x for x in range(2)], [x for x in x], x)
print([last for n in range(5) if (last := n * 3) > 5], last)

lazy = (noisy(n) for n in range(3))
print("nothing yet")
print(next(lazy))
print(list(lazy), list(lazy))
print(any(noisy(n) > 0 for n in range(5)))
print(all(noisy(n) > 0 for n in range(5)))

source = [1, 2]
factor = 2
products = (n * factor for n in source)
source = [7]
factor = 100
print(list(products))

print([f() for f in [lambda: n for n in range(3)]])
print([f() for f in [lambda n=n: n for n in range(3)]])
print(sum(n for n in range(101)), max((len(row) for row in []), default=0))
