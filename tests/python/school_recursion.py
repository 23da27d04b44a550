def hanoi(discs: int, source: str, target: str, spare: str) -> list[str]:
    if discs == 0:
        return []
    before = hanoi(discs - 1, source, spare, target)
    return before + [source + target] + hanoi(discs - 1, spare, target, source)


def merge_sort(items: list[int]) -> list[int]:
    if len(items) <= 1:
        return items
    middle = len(items) // 2
    left, right = merge_sort(items[:middle]), merge_sort(items[middle:])
    merged = []
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    return merged + left + right


def queens(size: int, placed: tuple[int, ...] = ()) -> list[tuple[int, ...]]:
    row = len(placed)
    if row == size:
        return [placed]
    solutions = []
    for column in range(size):
        if all(c != column and abs(c - column) != row - r for r, c in enumerate(placed)):
            solutions += queens(size, placed + (column,))
    return solutions


def is_palindrome(word: str) -> bool:
    return len(word) < 2 or word[0] == word[-1] and is_palindrome(word[1:-1])


def sum_to(n: int) -> int:
    return 0 if n == 0 else n + sum_to(n - 1)


class Tree:
    def __init__(self, value: int) -> None:
        self.value = value
        self.left = self.right = None

    def insert(self, value: int) -> None:
        if value < self.value:
            if self.left is None:
                self.left = Tree(value)
            else:
                self.left.insert(value)
        elif self.right is None:
            self.right = Tree(value)
        else:
            self.right.insert(value)


def in_order(tree: Tree | None) -> list[int]:
    return in_order(tree.left) + [tree.value] + in_order(tree.right) if tree else []


print(*hanoi(3, "A", "C", "B"), len(hanoi(8, "A", "C", "B")))
print(merge_sort([38, 27, 43, 3, 9, 82, 10, 3]))
print(queens(4), len(queens(6)))
print(is_palindrome("rentner"), is_palindrome("kara"), sum_to(500))
root = Tree(50)
for value in (30, 70, 20, 40, 60, 80, 35):
    root.insert(value)
print(in_order(root), root.left.right.left.value)
