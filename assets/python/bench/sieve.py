"""Loops, lists and whole numbers."""


def primes_below(limit: int) -> list[int]:
    is_prime = [True] * limit
    for number in range(2, limit):
        if is_prime[number]:
            for multiple in range(number * number, limit, number):
                is_prime[multiple] = False
    return [number for number in range(2, limit) if is_prime[number]]


def collatz_steps(number: int) -> int:
    if number == 1:
        return 0
    return 1 + collatz_steps(number // 2 if number % 2 == 0 else 3 * number + 1)


print(len(primes_below(1_000_000)), max(collatz_steps(number) for number in range(1, 20_000)))
