import json

level = {"name": "Forest", "size": (9, 9), "open": True, "best": None, "speed": 1.0}
text = json.dumps(level)
print(text)
print(json.loads(text), json.loads(text) == level)
print(json.dumps(level, sort_keys=True, separators=(",", ":")))
print(json.dumps({"rows": [[1, 2], []], "more": {"empty": {}}}, indent=2))
print(json.dumps([1], indent="\t"), json.dumps([1, 2], indent=0))

for value in (1, -2.5, 1e-7, 1e20, 10 ** 25, "a", False, None, [], float("inf")):
    print(json.dumps(value), end=" ")
print()
print(json.dumps('quote " slash / back \\ line \n tab \t bell \a'))
print(json.dumps("Käfer 🐞"), json.dumps("Käfer 🐞", ensure_ascii=False))
print(json.dumps({2: "a", 1.5: "b", True: "c", None: "d"}))
print(json.dumps({"cells": {3, 1, 2}}, default=sorted))

documents = [
    ' { "a" : [1, 2.0, 1e2, -0, true, null] } ',
    '{"b": 1, "a": 2, "b": 3}',
    r'"\u00e4\n\/\ud83d\udc1e"',
    "123456789012345678901234567890",
]
for document in documents:
    print(repr(json.loads(document)))

for document in ("", "{'a': 1}", "[1, 2", "[1,]", '{"a" 1}', "1 2", '"open', "[\n  True]"):
    try:
        json.loads(document)
    except json.JSONDecodeError as e:
        print(type(e).__name__, e, isinstance(e, ValueError))

loop = []
loop.append(loop)
for value in ({1}, {(1, 2): 3}, loop):
    try:
        json.dumps(value)
    except (TypeError, ValueError) as e:
        print(type(e).__name__, e)
