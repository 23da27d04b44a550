print(0.1 + 0.2, 0.1 * 3, 1.1 + 2.2, 1 - 0.9, 4.35 * 100)
print(1 / 3, 2 / 3, 10 / 2, 100 / 7, 2 ** 0.5, 8 ** (1 / 3))
print(1.0, 1., .5, 1e3, 1E-3, 1_000.5, -0.0, 0.0 == -0.0)
print(1e15, 1e16, 123456789012345678.0, 1.5e300, 1e22, 1e23)
print(0.001, 0.0001, 0.00001, 1.234e-7, 5e-324, 1.7976931348623157e308)
print([0.1, 2.50, 1e100], repr(3.0), str(1e-10))

for a, b in [(7.5, 2), (-7.5, 2), (7.5, -2), (1, 0.1), (-4.0, 2), (4.0, -2)]:
    print(a // b, a % b, divmod(a, b))

for x in (0.5, 1.5, 2.5, -0.5, -1.5, 2.4999, 0.49999999999999994, 1e20):
    print(x, round(x), round(x, 0), int(x))

for x, digits in [(2.675, 2), (1.005, 2), (0.125, 2), (0.375, 2), (3.14159, 3)]:
    print(round(x, digits), f"{x:.{digits}f}")
print(round(1234.5, -2), round(-0.04, 1), round(2.0, 5), round(1e300, 2))
print(round(4.37 * 20) / 20, round(0.1 + 0.2, 10) == 0.3)

print(float("3.5"), float(" -2 "), float("1e3"), float(".5"), float("5."), float())
print(float(7), float(True), (2.0).is_integer(), (2.5).is_integer())
print((0.75).as_integer_ratio(), abs(-2.5), -(-1.5), +1.5)
print(1 == 1.0, 2 * 1.0, 7 // 2.0, 2.0 ** 3, 4 ** -0.5, (-2.0) ** 3)
print(max(1, 1.0), max(1.0, 1), min(2, 2.5), bool(0.0), bool(1e-300))

infinity = float("inf")
nan = float("nan")
print(infinity, -infinity, nan, infinity - infinity, 1 / infinity, 1e308 * 10)
print(nan == nan, nan != nan, nan < 1, nan >= 1, infinity > 10 ** 400)

total = 0.0
for _ in range(10):
    total += 0.1
print(total, total == 1.0, sum([0.1] * 10), abs(total - 1) < 1e-9)

step = 1.0
halvings = 0
while 1.0 + step != 1.0:
    step /= 2
    halvings += 1
print(halvings, step)
