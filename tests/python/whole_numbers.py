def factorial(n: int) -> int:
    product = 1
    for factor in range(2, n + 1):
        product *= factor
    return product


for a, b in [(7, 2), (-7, 2), (7, -2), (-7, -2), (0, 5), (-6, 3)]:
    print(a, b, a // b, a % b, divmod(a, b), a / b)

print(2 + 3 * 4, -2 ** 2, (-2) ** 2, 2 ** 3 ** 2, 2 ** -2, 0 ** 0)
print(0b1011, 0o17, 0xFF, 1_000_000)
print(bin(10), bin(-10), oct(64), hex(255), hex(-255), bin(0))
print(12 & 10, 12 | 10, 12 ^ 10, ~12, 1 << 10, -17 >> 2, -1 & 255)
print(int("42"), int("  -7\n"), int("+3"), int("007"), int("1_000"))
print(int("101", 2), int("ff", 16), int("0xff", 16), int("z", 36))
print(int(3.9), int(-3.9), int(True), int())
print(True + True, True * 7, -True, True & False, True | 0, True == 1)
print(round(1250, -2), round(1350, -2), round(-15, -1), round(7, 2))
print((255).bit_length(), (0).bit_length(), (-8).bit_length())
print(1 < 2 < 3, 1 < 3 < 2, 3 == 3 != 4)

n = 100
n += 5
n -= 1
n *= 3
n //= 7
n %= 30
n **= 2
n <<= 2
n |= 3
print(n)

for edge in (2 ** 31, 2 ** 53, 2 ** 63, 2 ** 64):
    print(edge - 1, edge, -edge - 1, (edge - 1) + 1 == edge)
smallest = -9223372036854775808
print(-smallest, abs(smallest), smallest // -1, smallest % -1, smallest * -1)
print(3037000500 * 3037000500, 1 << 63, 1 << 100, (1 << 100) >> 98)

big = factorial(30)
print(big, len(str(factorial(100))), sum(int(d) for d in str(2 ** 1000)))
print(big // 10 ** 20, big % 1_000_000_007, -big // 10 ** 20, -big % 97)
print(divmod(big, -(10 ** 19 + 7)))
print(big / factorial(28), 10 ** 400 / 10 ** 398, float(big), int(1e22))
print(pow(3, 200, 1000), pow(2, 10 ** 20, 10 ** 9 + 7), pow(3, -1, 7))
print(2 ** 53 + 1 == 2.0 ** 53, 2 ** 53 + 1 > 2.0 ** 53, 10 ** 30 < 1e31)
print(hex(2 ** 80 - 1), -(2 ** 70) & (2 ** 72 - 1), ~(2 ** 70), -(2 ** 70) >> 69)
print(int("123456789012345678901234567890") + 1, [10, 20][big - big + 1])
print({2 ** 70: "found"}[4 ** 35], type(big).__name__)
