import math
from math import pi, sqrt as root


def show(*values: float) -> None:
    """Print rounded, since the last digit depends on the platform's maths library."""
    print(*(round(value, 12) for value in values))


print(pi, math.e, math.tau, math.inf, -math.inf, math.nan)
print(root(16), root(2), math.isqrt(17), math.isqrt(10 ** 40 - 1), math.pow(2, 10))
for x in (2.5, -2.5, 3, -0.2, 1e20):
    print(math.floor(x), math.ceil(x), math.trunc(x), math.fabs(x))
print(math.factorial(0), math.factorial(25), math.comb(49, 6), math.comb(3, 5), math.perm(5, 2))
print(math.gcd(12, -18), math.gcd(0, 0), math.gcd(12, 18, 8), math.lcm(4, 6), math.gcd(2 ** 80, 6 ** 70))
print(math.prod([1, 2, 3]), math.prod([]), math.fsum([0.1] * 10))
print(math.fmod(-7, 3), math.modf(3.25), math.copysign(2, -0.0))
print(math.hypot(3, 4), math.dist((1, 1), (4, 5)), math.degrees(pi), math.radians(90))
print(math.log2(1024), math.log10(1000), math.log(1), math.exp(0), math.cos(0))
print(math.isclose(0.1 + 0.2, 0.3), math.isclose(0, 1e-12), math.isclose(0, 1e-12, abs_tol=1e-9))
print(math.isnan(math.nan), math.isinf(-math.inf), math.isfinite(1))

show(math.log(10), math.log(8, 2), math.log(10 ** 400), math.exp(1))
show(math.asin(1), math.acos(0.5), math.atan(1), math.atan2(-1, -1), math.tanh(1))
for degrees in (0, 30, 45, 60):
    angle = math.radians(degrees)
    show(math.sin(angle), math.cos(angle), math.tan(angle))

mistakes = [
    lambda: math.sqrt(-1),
    lambda: math.log(0),
    lambda: math.acos(2),
    lambda: math.exp(1000),
    lambda: math.factorial(-1),
    lambda: math.sqrt("4"),
    lambda: math.floor(math.nan),
]
for mistake in mistakes:
    try:
        mistake()
    except Exception as e:
        print(type(e).__name__, e)
