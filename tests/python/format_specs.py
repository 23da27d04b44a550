name = "Kara"
count = 42
price = 1234.5678

print(f"{name} has {count} leaves, {count * 2 + 1} soon, {{braces}}")
print(f"[{name:8}] [{name:>8}] [{name:^9}] [{name:*<8}] [{name:.2}] [{name:>6.3}]")
print(f"[{count:6}] [{count:<6}] [{count:^7}] [{count:06}] [{-count:06}]")
print(f"[{count:+}] [{count: }] [{-count:=6}] [{count:0>5}] [{count:+05d}]")
print(f"{count:b} {count:08b} {count:o} {count:x} {count:X} {count:#x} {count:#010b}")
print(f"{-count:b} {65:c} {1234567:,} {1234567:_} {10 ** 25:,} {1234:08,}")
print(f"{price:f} {price:.2f} {price:.0f} {price:10.1f} {price:,.2f} {-price:010.2f}")
print(f"{price:e} {price:.2E} {0.00012:.1e} {count:.2f} {count:e}")
print(f"{0.256:%} {0.256:.1%} {1:.0%} {0.5:.0f} {1.5:.0f} {-0.001:.2f}")
print(f"[{price:12}] [{2.0:5}] [{1e20:8}] [{1234567.0:,}] [{float('inf'):6.2f}]")

for x in (0.0, 1.0, 100.0, 0.5, 123.456, 999999.5, 1e-5, 0.0001234):
    print(f"{x:g} {x:.3g} {x:.3} {x:.1}")

width, digits = 10, 3
print(f"[{price:{width}.{digits}f}] [{name:{'-'}^{width}}]")
print(f"{name!r} {name!s} [{name!r:>8}] {count=} {name = } {price=:.1f}")
print(f"{True} {True:d} [{True:>5}] [{True!s:>5}] {None} {[1, 'a']} {(1,)}")
scores = {"ann": 5}
print(f"{scores['ann']} {name[0]} {name[1:3]} {name.upper()} {count != 3}")
print(f"{'even' if count % 2 == 0 else 'odd'} {f'{count}%':>5}" " plain {count}")
print(f"""{name}:
{", ".join(str(n) for n in range(3))}""")

print("{} and {}".format("a", "b"), "{1}{0}{1}".format("a", "b"))
print("{who} is {age:3d}".format(who="Ben", age=9), "{ann}".format(**scores))
print("{0[1]} {1[ann]} {2!r} {{}}".format([7, 8], scores, "x"))
print("{:>{}.{}f}".format(price, 9, 1), "{:<4}|{:^4}|{:>4}".format(1, 2, 3))
print(format(3.14159, ".2f"), format(255, "04x"), format("a", ">3"), format(7))

for item, amount, cost in [("Äpfel", 3, 0.5), ("Bread", 12, 2.25)]:
    print(f"{item:.<10}{amount:>3} x {cost:5.2f} = {amount * cost:7.2f}")

for value, spec in [(1.5, "d"), ("a", ".2f"), (3, "s"), (3, ".2d"), ([1], ">5"), (None, "5")]:
    try:
        print(format(value, spec))
    except (ValueError, TypeError) as e:
        print(type(e).__name__, e)
