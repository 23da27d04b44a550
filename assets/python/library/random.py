"""Random numbers. For a given seed they are CPython's, and otherwise they follow the run's seed."""

import math as _math


class Random:
    def __init__(self, seed: object = None) -> None:
        self.seed(seed)

    def seed(self, a: object = None) -> None:
        if a is None:
            a = int(_run_fraction() * 2 ** 53)
        if not isinstance(a, int):
            _refuse(f"random.seed({type(a).__name__})")
        self._state = _seeded(a)
        self._spare_gauss = None

    def getstate(self) -> tuple:
        return _copied(self._state), self._spare_gauss

    def setstate(self, state: tuple) -> None:
        self._state, self._spare_gauss = _copied(state[0]), state[1]

    def random(self) -> float:
        return _fraction(self._state)

    def getrandbits(self, k: int) -> int:
        return _bits(self._state, k)

    def randrange(self, start: int, stop: object = None, step: int = 1) -> int:
        if stop is None:
            if _index(start) <= 0:
                raise ValueError("empty range for randrange()")
            return _below(self._state, start)
        width = _index(stop) - _index(start)
        if step == 0:
            raise ValueError("zero step for randrange()")
        count = -(-width // step)
        if count <= 0:
            raise ValueError("empty range for randrange()" + (f" ({start}, {stop}, {width})" if step == 1 else ""))
        return start + step * _below(self._state, count)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: object) -> object:
        if not len(seq):
            raise IndexError("Cannot choose from an empty sequence")
        return seq[_below(self._state, len(seq))]

    def shuffle(self, x: list) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = _below(self._state, last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: object, k: int) -> list:
        if isinstance(population, (set, frozenset, dict)):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        # Up to this size CPython draws from a shrinking pool, and beyond it until a position is new.
        pool_limit = 21 + (4 ** _math.ceil(_math.log(k * 3, 4)) if k > 5 else 0)
        if size > pool_limit:
            positions = {}
            while len(positions) < k:
                positions[_below(self._state, size)] = None
            return [population[position] for position in positions]
        pool, drawn = list(population), []
        for left in range(size, size - k, -1):
            position = _below(self._state, left)
            drawn.append(pool[position])
            pool[position] = pool[left - 1]
        return drawn

    def choices(self, population: object, weights: object = None, *, cum_weights: object = None, k: int = 1) -> list:
        size = len(population)
        if weights is None and cum_weights is None:
            return [population[int(self.random() * size)] for _ in range(k)]
        total = 0
        bounds = [total := total + weight for weight in weights] if cum_weights is None else cum_weights
        if len(bounds) != size:
            raise ValueError("The number of weights does not match the population")
        if bounds[-1] <= 0:
            raise ValueError("Total of weights must be greater than zero")
        return [population[_first_above(bounds, self.random() * bounds[-1])] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def expovariate(self, lambd: float) -> float:
        return -_math.log(1.0 - self.random()) / lambd

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """By Box and Muller, who get two values at a time."""
        value, self._spare_gauss = self._spare_gauss, None
        if value is None:
            angle = self.random() * _math.tau
            radius = _math.sqrt(-2.0 * _math.log(1.0 - self.random()))
            value, self._spare_gauss = _math.cos(angle) * radius, _math.sin(angle) * radius
        return mu + value * sigma


def _first_above(bounds: list, value: float) -> int:
    low, high = 0, len(bounds) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if value < bounds[middle] else (middle + 1, high)
    return low


_shared = Random()
seed = _shared.seed
getstate = _shared.getstate
setstate = _shared.setstate
random = _shared.random
getrandbits = _shared.getrandbits
randrange = _shared.randrange
randint = _shared.randint
choice = _shared.choice
shuffle = _shared.shuffle
sample = _shared.sample
choices = _shared.choices
uniform = _shared.uniform
expovariate = _shared.expovariate
gauss = _shared.gauss
