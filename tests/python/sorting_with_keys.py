def noisy_key(n: int) -> int:
    print("key", n)
    return -n


words = ["pear", "Fig", "apple", "kiwi", "Banana", "date", "Äpfel"]
print(sorted(words))
print(sorted(words, key=str.lower))
print(sorted(words, key=len))
print(sorted(words, key=len, reverse=True))
print(sorted(words, key=lambda word: (-len(word), word)))
print(sorted(words, key=lambda word: word[::-1]))
print(min(words, key=len), max(["ab", "cd"], key=len), min(["ab", "cd"], key=len))

pupils = [("Cleo", 5.5), ("Ann", 4.0), ("Dan", 5.5), ("Ben", 4.0)]
print(sorted(pupils))
pupils.sort(key=lambda pupil: pupil[0], reverse=True)
print(pupils.sort(key=lambda pupil: pupil[1]), pupils)

marks = dict(pupils)
print(sorted(marks), sorted(marks, key=marks.get, reverse=True))
print(dict(sorted(marks.items(), key=lambda item: (-item[1], item[0]))))

print(sorted([2, 1.0, True, -1, 1, 10 ** 20, 0.5]))
print(sorted([-3, 2, -2, 1], key=abs), sorted("hello"), sorted([]), sorted([None]))
print(sorted(["10", "9", "2"]), sorted(["10", "9", "2"], key=int))
print(sorted([[2], [1, 5], [], [1]]), sorted([3, 1, 2], key=None))
print(sorted([2, 3, 1], key=noisy_key))

many = [(n * 37 % 5, n) for n in range(200)]
ordered = sorted(many, key=lambda pair: pair[0])
print(ordered == sorted(many), ordered[38:42])
heights = [170, 150, 160]
print(sorted(range(len(heights)), key=lambda i: heights[i]))

for items in ([1, "a"], [None, 1], [(1, {}), (1, {"a": 1})]):
    try:
        print(sorted(items))
    except TypeError as e:
        print(e)
