def sieve(limit: int) -> list[int]:
    is_prime = [True] * (limit + 1)
    is_prime[0] = is_prime[1] = False
    for n in range(2, int(limit ** 0.5) + 1):
        if is_prime[n]:
            for multiple in range(n * n, limit + 1, n):
                is_prime[multiple] = False
    return [n for n, prime in enumerate(is_prime) if prime]


def factorize(n: int) -> dict[int, int]:
    factors = {}
    divisor = 2
    while divisor * divisor <= n:
        while n % divisor == 0:
            factors[divisor] = factors.get(divisor, 0) + 1
            n //= divisor
        divisor += 1
    if n > 1:
        factors[n] = 1
    return factors


def collatz_steps(n: int) -> int:
    steps = 0
    while n != 1:
        n = 3 * n + 1 if n % 2 else n // 2
        steps += 1
    return steps


primes = sieve(5000)
print(len(primes), primes[-1], sum(primes))
for start in range(0, 30, 10):
    print(*(f"{p:3}" for p in primes[start:start + 10]))
print([(p, q) for p, q in zip(primes, primes[1:]) if q - p == 2][:6])

for n in (360, 97, 1001, 600851475143):
    terms = [f"{p}^{k}" if k > 1 else str(p) for p, k in factorize(n).items()]
    print(n, "=", " * ".join(terms))
print(max(range(1, 100), key=collatz_steps), collatz_steps(27))
