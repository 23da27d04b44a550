import random
from random import randint

for seed in (0, 1, 42, -42, 2 ** 40 + 3):
    random.seed(seed)
    print(seed, random.random(), randint(1, 100))

random.seed(7)
print([randint(1, 6) for _ in range(12)], randint(5, 5), randint(-10, -1))
print(randint(0, 2 ** 32), randint(1, 10 ** 30), random.getrandbits(8))
print([random.randrange(8) for _ in range(8)])
print(random.randrange(10, 20), random.randrange(0, 100, 5), random.randrange(10, 0, -3))
print(random.choice(["rock", "paper", "scissors"]), random.choice("abcdef"), random.choice(range(50)))

cards = list(range(10))
print(random.shuffle(cards), cards)
print(random.sample(range(1, 50), 6), random.sample(range(1000), 3))
print(random.sample("abcde", k=5), random.sample(cards, 0))
print(random.uniform(1, 2), random.uniform(5, -5))
print(random.choices("abc"), random.choices("abc", k=6))
print(random.choices(["common", "rare"], weights=[9, 1], k=6))
print(random.choices([1, 2, 3], [0.2, 0.0, 0.8], k=6))
print(random.choices("xyz", cum_weights=[1, 5, 6], k=6))

print([round(random.gauss(170, 10), 9) for _ in range(3)])
random.seed(7)
print(round(random.gauss(0, 1), 9), random.random())

own = random.Random(7)
print([own.randint(1, 6) for _ in range(4)], random.random())

counts = [0] * 6
for _ in range(2000):
    counts[randint(1, 6) - 1] += 1
print(counts)

mistakes = [
    lambda: random.choice([]),
    lambda: randint(5, 1),
    lambda: random.randrange(0),
    lambda: random.sample([1, 2], 3),
]
for mistake in mistakes:
    try:
        mistake()
    except (IndexError, ValueError) as e:
        print(type(e).__name__, e)
