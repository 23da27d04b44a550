"""Mathematics. The functions on floats are natives."""

pi = 3.141592653589793
e = 2.718281828459045
tau = 2 * pi
inf = float("inf")
nan = float("nan")


def log(x: float, base: object = None, /) -> float:
    return _log(x) if base is None else _log(x) / _log(base)


def degrees(x: float, /) -> float:
    return x * (180 / pi)


def radians(x: float, /) -> float:
    return x * (pi / 180)


def isnan(x: float, /) -> bool:
    return _real(x) != _real(x)


def isinf(x: float, /) -> bool:
    return fabs(x) == inf


def isfinite(x: float, /) -> bool:
    return fabs(x) < inf


def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    a, b = _real(a), _real(b)
    return a == b or (isfinite(a) and isfinite(b) and fabs(a - b) <= max(rel_tol * max(fabs(a), fabs(b)), abs_tol))


def modf(x: float, /) -> tuple:
    rest = fmod(x, 1)
    return rest, copysign(x - rest, x)


def fsum(values: object, /) -> float:
    values = [_real(value) for value in values]
    if not all(map(isfinite, values)):
        return sum(values)
    ratios = [value.as_integer_ratio() for value in values]
    common = max([denominator for _, denominator in ratios], default=1)
    return sum([numerator * (common // denominator) for numerator, denominator in ratios]) / common


def hypot(*coordinates: float) -> float:
    if len(coordinates) == 2:
        return _hypot(*coordinates)
    return sqrt(fsum([coordinate * coordinate for coordinate in coordinates]))


def dist(p: object, q: object, /) -> float:
    if len(p) != len(q):
        raise ValueError("both points must have the same number of dimensions")
    return hypot(*[one - other for one, other in zip(p, q)])


def prod(values: object, /, *, start: object = 1) -> object:
    for value in values:
        start = start * value
    return start


def gcd(*numbers: int) -> int:
    divisor = 0
    for number in map(_index, numbers):
        while number:
            divisor, number = number, divisor % number
    return abs(divisor)


def lcm(*numbers: int) -> int:
    multiple = 1
    for number in numbers:
        multiple = abs(multiple * number) // (gcd(multiple, number) or 1)
    return multiple


def factorial(n: int, /) -> int:
    if _index(n) < 0:
        raise ValueError("factorial() not defined for negative values")
    return prod(range(2, n + 1))


def _check_counts(n: int, k: int) -> None:
    for name, count in (("n", n), ("k", k)):
        if _index(count) < 0:
            raise ValueError(f"{name} must be a non-negative integer")


def perm(n: int, k: object = None, /) -> int:
    if k is None:
        return factorial(n)
    _check_counts(n, k)
    return prod(range(n - k + 1, n + 1)) if k <= n else 0


def comb(n: int, k: int, /) -> int:
    _check_counts(n, k)
    k = min(k, n - k)
    return perm(n, k) // factorial(k) if k >= 0 else 0
