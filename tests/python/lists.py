numbers = [3, 1, 4]
print(numbers.append(1), numbers)
numbers.extend(range(5, 7))
numbers.insert(0, 9)
numbers.insert(-1, 8)
numbers.insert(100, 7)
numbers.insert(-100, 0)
print(numbers, len(numbers), numbers[-1], numbers[True])
print(numbers.pop(), numbers.pop(0), numbers.pop(-2), numbers)
print(numbers.index(1), numbers.index(1, 3), numbers.count(1), numbers.count(99))
numbers.remove(1)
numbers.reverse()
del numbers[1]
numbers[-1] += 10
print(numbers, 4 in numbers, 4.0 in numbers, "4" not in numbers)

original = [1, 2]
alias = original
copy = original.copy()
alias += [3]
alias *= 2
print(original, copy, alias is original)
alias = alias + [4]
print(original, alias, alias is original)
copy += "ab"
copy.extend(copy)
print(copy)
copy.clear()
print(copy, bool(copy), bool([[]]), [0] * 0, [0] * -2, 2 * [None])

shared = [[0] * 2] * 2
separate = [[0] * 2 for _ in range(2)]
shared[0][0] = separate[0][0] = 1
print(shared, separate)
shallow = list(separate)
shallow[1].append(5)
print(separate, shallow == separate, shallow is separate)

print([1, 2] < [1, 3], [1, 2] < [1, 2, 0], [2] > [1, 9], [1] == [1.0], [1] == (1,))
print(list("abc"), list({"k": 1}), [*range(2), *"xy"])

shrinking = [1, 2, 2, 3, 4, 4]
for value in shrinking:
    if value % 2 == 0:
        shrinking.remove(value)
print(shrinking)

growing = [1]
for value in growing:
    if value < 20:
        growing.append(value * 3)
print(growing)

loop = [1]
loop.append(loop)
print(loop)
