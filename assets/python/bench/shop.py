"""Objects, methods, floats and texts."""


class Item:
    def __init__(self, name: str, price: float) -> None:
        self.name = name
        self.price = price
        self.sold = 0

    def sell(self, count: int) -> float:
        self.sold += count
        return count * self.price * (0.9 if count > 3 else 1.0)


def day(number: int) -> str:
    items = [Item(f"item {code}", 1 + code % 17 * 0.25) for code in range(200)]
    takings = 0.0
    for customer in range(2000):
        takings += items[(customer * 31 + number) % len(items)].sell(customer % 5 + 1)
    best = sorted(items, key=lambda item: (-item.sold, item.name))[:3]
    return f"{takings:.2f} " + ", ".join(item.name.upper() for item in best)


words: dict[str, int] = {}
for number in range(300):
    for word in day(number).split():
        words[word] = words.get(word, 0) + 1
print(len(words), max(words, key=words.get))
