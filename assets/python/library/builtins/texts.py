# The methods of `str` that build on its natives.


def _is_cased(letter: str) -> bool:
    return letter.isupper() or letter.islower()


def _capitalize(text: str) -> str:
    first = text[:1].upper()
    return first[:1] + first[1:].lower() + text[1:].lower()


def _title(text: str) -> str:
    letters, is_in_word = [], False
    for letter in text:
        letters.append(letter.lower() if is_in_word else _capitalize(letter))
        is_in_word = _is_cased(letter)
    return "".join(letters)


def _padding(text: str, width: int, fill: str) -> int:
    if len(fill) != 1:
        raise TypeError("The fill character must be exactly one character long")
    return max(_index(width) - len(text), 0)


def _center(text: str, width: int, fill: str = " ", /) -> str:
    missing = _padding(text, width, fill)
    left = missing // 2 + (missing & width & 1)
    return fill * left + text + fill * (missing - left)


def _zfill(text: str, width: int, /) -> str:
    sign = text[:1] if text.startswith(("+", "-")) else ""
    return sign + text[len(sign):].rjust(width - len(sign), "0")


def _partition(text: str, separator: str, /) -> tuple:
    parts = text.split(separator, 1)
    return (parts[0], separator, parts[1]) if len(parts) == 2 else (text, "", "")


def _rpartition(text: str, separator: str, /) -> tuple:
    parts = text.rsplit(separator, 1)
    return (parts[0], separator, parts[1]) if len(parts) == 2 else ("", "", text)


def _rsplit(text: str, /, sep: object = None, maxsplit: int = -1) -> list:
    parts = text[::-1].split(sep and sep[::-1], maxsplit)
    return [part[::-1] for part in reversed(parts)]


def _splitlines(text: str, /, keepends: bool = False) -> list:
    lines, start, keepends = [], 0, _index(keepends)
    for position, letter in enumerate(text):
        if letter in "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029" and position >= start:
            end = position + (2 if text[position:position + 2] == "\r\n" else 1)
            lines.append(text[start:end if keepends else position])
            start = end
    return lines + [text[start:]] if start < len(text) else lines


def _expandtabs(text: str, /, tabsize: int = 8) -> str:
    parts, column, tabsize = [], 0, _index(tabsize)
    for letter in text:
        if letter == "\t":
            letter = " " * (tabsize - column % tabsize if tabsize > 0 else 0)
        parts.append(letter)
        column = 0 if letter in ("\n", "\r") else column + len(letter)
    return "".join(parts)


def _maketrans(old: object, new: object = None, deleted: str = "", /) -> dict:
    if new is None:
        return {ord(key) if isinstance(key, str) else key: value for key, value in old.items()}
    if len(old) != len(new):
        raise ValueError("the first two maketrans arguments must have equal length")
    return dict(zip(map(ord, old), map(ord, new))) | dict.fromkeys(map(ord, deleted))


def _translate(text: str, table: dict, /) -> str:
    letters = [table.get(ord(letter), letter) for letter in text]
    return "".join([chr(letter) if isinstance(letter, int) else letter for letter in letters if letter is not None])


class _Formatter:
    def __init__(self, arguments: tuple, keywords: dict) -> None:
        self.arguments, self.keywords = arguments, keywords
        # The number of the next `{}`, or -1 once a field has named its own.
        self.automatic = 0

    def fill(self, template: str) -> str:
        parts, position = [], 0
        while position < len(template):
            letter = template[position]
            end = position + 1
            if letter not in "{}":
                parts.append(letter)
            elif template[end:end + 1] == letter:
                parts.append(letter)
                end += 1
            elif letter == "}" or end == len(template):
                raise ValueError(f"Single '{letter}' encountered in format string")
            else:
                end = self.field_end(template, end)
                parts.append(self.field(template[position + 1:end - 1]))
            position = end
        return "".join(parts)

    def field_end(self, template: str, position: int) -> int:
        depth = 1
        while depth:
            if position == len(template):
                raise ValueError("expected '}' before end of string")
            depth += (template[position] == "{") - (template[position] == "}")
            position += 1
        return position

    def field(self, field: str) -> str:
        path, _, specification = field.partition(":")
        path, has_conversion, conversion = path.partition("!")
        first, *steps = path.replace("[", ".[").split(".")
        value = self.argument(first)
        for step in steps:
            key = step[1:-1]
            value = value[int(key) if key.isdecimal() else key] if step.startswith("[") else getattr(value, step)
        if has_conversion:
            if conversion not in ("s", "r", "a"):
                raise ValueError(f"Unknown conversion specifier {conversion}")
            value = {"s": str, "r": repr, "a": ascii}[conversion](value)
        return format(value, self.fill(specification))

    def argument(self, name: str) -> object:
        if name and not name.isdecimal():
            return self.keywords[name]
        if name and self.automatic > 0:
            raise ValueError("cannot switch from automatic field numbering to manual field specification")
        if not name and self.automatic < 0:
            raise ValueError("cannot switch from manual field specification to automatic field numbering")
        number = int(name) if name else self.automatic
        self.automatic = -1 if name else number + 1
        if number >= len(self.arguments):
            raise IndexError(f"Replacement index {number} out of range for positional args tuple")
        return self.arguments[number]


str.format = lambda text, /, *arguments, **keywords: _Formatter(arguments, keywords).fill(text)
str.format_map = lambda text, keywords, /: _Formatter((), keywords).fill(text)
str.capitalize = _capitalize
str.title = _title
str.istitle = lambda text: text == text.title() and any(map(_is_cased, text))
str.casefold = lambda text: text.upper().lower().replace("ς", "σ")
str.swapcase = lambda text: "".join([letter.lower() if letter.isupper() else letter.upper() for letter in text])
str.isidentifier = lambda text: text.replace("_", "a").isalnum() and not text[0].isnumeric()
str.center = _center
str.ljust = lambda text, width, fill=" ", /: text + fill * _padding(text, width, fill)
str.rjust = lambda text, width, fill=" ", /: fill * _padding(text, width, fill) + text
str.zfill = _zfill
str.partition = _partition
str.rpartition = _rpartition
str.rsplit = _rsplit
str.splitlines = _splitlines
str.expandtabs = _expandtabs
str.removeprefix = lambda text, prefix, /: text[len(prefix):] if text.startswith(prefix) else text
str.removesuffix = lambda text, suffix, /: text[:len(text) - len(suffix)] if text.endswith(suffix) else text
str.maketrans = staticmethod(_maketrans)
str.translate = _translate


