for span in (range(4), range(2, 5), range(1, 10, 4), range(5, 0, -2), range(3, 3), range(-2)):
    print(span, list(span), len(span), bool(span), list(reversed(span)))

tens = range(10, 100, 10)
print(tens[0], tens[-1], tens[2:5], tens[::-1], tens.start, tens.stop, tens.step)
print(30 in tens, 35 in tens, 100 in tens, 30.0 in tens, "30" in tens)
print(tens.index(40), tens.count(40), sum(tens), min(tens), max(tens))
print(range(0) == range(5, 2), range(0, 5, 2) == range(0, 6, 2), range(2) == [0, 1])
print(len(range(10 ** 12)), 10 ** 11 in range(10 ** 12), range(10 ** 12)[-1])

for i in range(3):
    i *= 10
    print(i, end=" ")
print("after", i)

limit = 3
for i in range(limit):
    limit += 1
print(limit)

for n in (9, 11, 2):
    for divisor in range(2, n):
        if n % divisor == 0:
            print(n, "has the divisor", divisor)
            break
    else:
        print(n, "is prime")

n = 0
while n < 5:
    n += 1
    if n % 2:
        continue
    print("even", n)
else:
    print("ended at", n)

for row in range(4):
    for column in range(4):
        if column > row + 1:
            break
    else:
        continue
    print("left row", row, "at", column)

stack = [0, 1, 2]
while (top := stack.pop()) > 0:
    print(top)

for arguments in [(1, 5, 0), (2.5,), ("3",), ()]:
    try:
        range(*arguments)
    except (ValueError, TypeError) as e:
        print(type(e).__name__, e)
