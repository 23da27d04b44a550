"""JSON to and from texts."""

_ESCAPES = {'"': '"', "\\": "\\", "\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t"}
_UNESCAPES = {short: letter for letter, short in _ESCAPES.items()} | {"/": "/"}
_WORDS = {"null": None, "true": True, "false": False, "NaN": float("nan"), "Infinity": float("inf"), "-Infinity": -float("inf")}


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno = doc.count("\n", 0, pos) + 1
        self.colno = pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


def _escaped(letter: str, ensure_ascii: bool) -> str:
    code = ord(letter)
    if letter in _ESCAPES:
        return "\\" + _ESCAPES[letter]
    if code >= 0x20 and (code < 0x7f or not ensure_ascii):
        return letter
    if code < 0x10000:
        return f"\\u{code:04x}"
    high, low = divmod(code - 0x10000, 0x400)
    return f"\\u{0xd800 + high:04x}\\u{0xdc00 + low:04x}"


def _scalar(value: object) -> object:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, (int, float)):
        return repr(_plain(value)).replace("nan", "NaN").replace("inf", "Infinity")
    return None


def dumps(obj: object, *, indent: object = None, separators: object = None, sort_keys: bool = False,
          ensure_ascii: bool = True, default: object = None) -> str:
    comma, colon = separators or (", " if indent is None else ",", ": ")
    level = " " * indent if isinstance(indent, int) else indent

    def key_text(key: object) -> str:
        name = key if isinstance(key, str) else _scalar(key)
        if name is None:
            raise TypeError(f"keys must be str, int, float, bool or None, not {type(key).__name__}")
        return written(name, ())

    def block(brackets: str, parts: list, depth: int) -> str:
        if not parts or level is None:
            return brackets[0] + comma.join(parts) + brackets[1]
        outer = "\n" + level * depth
        return brackets[0] + outer + level + (comma + outer + level).join(parts) + outer + brackets[1]

    def written(value: object, outer: tuple) -> str:
        if isinstance(value, str):
            return '"' + "".join([_escaped(letter, ensure_ascii) for letter in value]) + '"'
        if (scalar := _scalar(value)) is not None:
            return scalar
        if id(value) in outer:
            raise ValueError("Circular reference detected")
        inner = outer + (id(value),)
        if isinstance(value, (list, tuple)):
            return block("[]", [written(item, inner) for item in value], len(outer))
        if isinstance(value, dict):
            entries = sorted(value.items()) if sort_keys else value.items()
            return block("{}", [key_text(key) + colon + written(item, inner) for key, item in entries], len(outer))
        if default is None:
            raise TypeError(f"Object of type {type(value).__name__} is not JSON serializable")
        return written(default(value), outer)

    return written(obj, ())


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.letters = list(text) + [""]
        self.position = 0

    def fail(self, problem: str, back: int = 0) -> None:
        raise JSONDecodeError(problem, self.text, self.position - back)

    def take(self, letters: str) -> bool:
        letter = self.letters[self.position]
        is_there = letter != "" and letter in letters
        self.position += is_there
        return is_there

    def take_all(self, letters: str) -> bool:
        start = self.position
        while self.take(letters):
            pass
        return self.position > start

    def take_sign(self, sign: str) -> bool:
        self.take_all(" \t\n\r")
        return self.take(sign)

    def since(self, start: int) -> str:
        return "".join(self.letters[start:self.position])

    def value(self) -> object:
        if self.take_sign('"'):
            return self.string()
        if self.take("["):
            return self.parts("]", self.value)
        if self.take("{"):
            return dict(self.parts("}", self.entry))
        for word, value in _WORDS.items():
            if self.letters[self.position:self.position + len(word)] == list(word):
                self.position += len(word)
                return value
        return self.number()

    def parts(self, end: str, read: object) -> list:
        if self.take_sign(end):
            return []
        parts = [read()]
        while not self.take_sign(end):
            if not self.take(","):
                self.fail("Expecting ',' delimiter")
            parts.append(read())
        return parts

    def entry(self) -> tuple:
        if not self.take_sign('"'):
            self.fail("Expecting property name enclosed in double quotes")
        key = self.string()
        if not self.take_sign(":"):
            self.fail("Expecting ':' delimiter")
        return key, self.value()

    def number(self) -> object:
        digits = "0123456789"
        start = self.position
        self.take("-")
        if not self.take("0") and not self.take_all(digits):
            self.fail("Expecting value", self.position - start)
        whole_end = self.position
        for mark, signs in ((".", ""), ("eE", "+-")):
            before = self.position
            if not (self.take(mark) and (self.take(signs) or True) and self.take_all(digits)):
                self.position = before
        return int(self.since(start)) if self.position == whole_end else float(self.since(start))

    def string(self) -> str:
        start, parts = self.position - 1, []
        while not self.take('"'):
            letter = self.letters[self.position]
            if letter == "":
                self.fail("Unterminated string starting at", self.position - start)
            if letter < " ":
                self.fail("Invalid control character at")
            self.position += 1
            parts.append(self.escape() if letter == "\\" else letter)
        return "".join(parts)

    def code(self) -> int:
        start = self.position
        if not all(self.take("0123456789abcdefABCDEF") for _ in range(4)):
            self.fail("Invalid \\uXXXX escape", self.position - start + 1)
        return int(self.since(start), 16)

    def escape(self) -> str:
        letter = self.letters[self.position]
        if self.take("".join(_UNESCAPES)):
            return _UNESCAPES[letter]
        if not self.take("u"):
            self.fail("Invalid \\escape", 1)
        code = self.code()
        if 0xd800 <= code < 0xdc00 and self.take("\\") and self.take("u"):
            code = 0x10000 + (code - 0xd800) * 0x400 + self.code() - 0xdc00
        return chr(code)


def loads(s: str) -> object:
    if not isinstance(s, str):
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    reader = _Reader(s)
    value = reader.value()
    reader.take_sign("")
    if reader.position < len(s):
        reader.fail("Extra data")
    return value
