text = "  Kara the Ladybird  "
print([text.strip(), text.lstrip(), text.rstrip(), "xxhixyx".strip("xy")])
text = text.strip()
print(text.upper(), text.lower(), text.swapcase(), text.capitalize(), sep="|")
print("it's o'clock 2nd-hand".title(), "Straße".upper(), "ÄÖÜ".lower(), "Maß".casefold())
print(text.find("a"), text.find("a", 2), text.find("a", 4, 8), text.rfind("a"))
print(text.index("the"), text.rindex("d"), text.find(""), text.find("d", -2))
print(text.count("a"), "aaaa".count("aa"), "abc".count(""), text.count("a", 2))
print(text.startswith("Kara"), text.endswith(("x", "bird")), text.startswith("the", 5))
print(text.replace("a", "o"), text.replace("a", "", 2), "abc".replace("", "-"))
print("test.py".removesuffix(".py"), "test.py".removeprefix("x"))

print(" a  b\tc\n".split(), " a  b".split(" "), "a,b,,c,".split(","))
print("".split(), "".split(","), "a--b--c".split("--", 1), "a,b,c".rsplit(",", 1))
print(" a b  c ".split(None, 1), "a b c".split(maxsplit=1))
print("one\ntwo\r\n\nthree\n".splitlines(), "a\nb".splitlines(True))
print("k=v=w".partition("="), "k=v=w".rpartition("="), "k".partition("="))
print("-".join("abc"), ", ".join(str(n) for n in range(3)), repr("-".join([])))

print(["ab".center(5), "abc".center(6, "*"), "ab".ljust(4, "."), "ab".rjust(4)])
print("42".zfill(5), "-42".zfill(5), "12345".zfill(2), "a\tbc\td".expandtabs(4))

for sample in ("abc", "ABC", "Abc", "123", "a1", "-1", "1.5", " \t", "", "äö"):
    checks = [sample.isalpha(), sample.isdigit(), sample.isalnum(), sample.isspace()]
    checks += [sample.islower(), sample.isupper(), sample.istitle(), sample.isnumeric()]
    print(repr(sample), "".join("y" if check else "n" for check in checks))

print("hello".translate(str.maketrans("el", "ip", "o")))
print("ab" * 3, 2 * "c", repr("x" * -1), "a" "b", "ra" in text, "" in "")
print("apple" < "banana", "Zebra" < "apple", "10" < "9", "ab" < "abc")
print(ord("A"), chr(97), ord("ä"), chr(8364), "\u00e9", "\x41")

word = "Käfer🐞!"
print(len(word), word[1], word[5], word[-1], word[::-1], word.find("!"), list(word))
print(["it's", 'say "hi"', "both ' and \"", "tab\t", "line\n", "back\\", "\0", "ü"])
print(r"a\nb", len(r"\n"), "one \
line")
print("""first
  "second"
third""")
