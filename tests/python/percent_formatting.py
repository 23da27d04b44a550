class Leaf:
    def __str__(self) -> str:
        return "a leaf"

    def __repr__(self) -> str:
        return "Leaf()"


print("%s has %d leaves" % ("Kara", 3))
print("%s" % "alone", "%d" % 7, "%i" % -7, "100%%" % (), "%d%%" % 50)
print("%s %s %s %s" % (None, True, 1.0, [1, "a"]))
print("%s" % [1, 2], "%s" % ((1, 2),), "%s" % {"a": 1})
print("%r %r %s %r" % ("text", 0.1, Leaf(), Leaf()))
print("[%6s] [%-6s] [%.2s] [%6.2s] [%3s]" % ("abc", "abc", "abc", "abc", 12345))
print("[%5d] [%-5d] [%05d] [%05d] [%+d] [% d] [%.3d]" % (42, 42, 42, -42, 42, 42, 7))
print("%d %d %d %d" % (3.99, -3.99, True, 10 ** 25))
print("%x %X %#x %o %02x %x" % (255, 255, 255, 8, 5, -255))
print("%f %.2f %.0f %.0f %.1f" % (1.5, 2.675, 0.5, 1.5, 3))
print("[%8.3f] [%-8.3f] [%08.3f] [%+.1f]" % (3.14159, 3.14159, -3.14159, 2))
print("%e %.2e %E" % (12345.678, 0.00012, 1))
print("%g %g %g %g %.3g" % (1.0, 100000, 1000000, 0.00001, 3.14159))
print("%c%c" % (72, "i"))
print("[%*d] [%-*d] [%.*f]" % (5, 1, 5, 2, 2, 3.14159))
print("%(name)s is %(age)03d, %(name)r" % {"name": "Ann", "age": 7})
print("%d" % 3 * 2, "%d" % (3 * 2), "n=" + "%d" % 1)

line = "%02d:%02d"
line %= divmod(125, 60)
print(line)

for row in range(1, 4):
    print("".join("%4d" % (row * column) for column in range(1, 6)))

mistakes = [
    ("%d %d", (1,)),
    ("%d", (1, 2)),
    ("%d", "text"),
    ("%f", "text"),
    ("no field", 5),
    ("%(key)s", {}),
    ("50%", ()),
]
for pattern, values in mistakes:
    try:
        print(pattern % values)
    except (TypeError, ValueError, KeyError) as e:
        print(type(e).__name__, e)
