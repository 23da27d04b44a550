from collections import Counter, OrderedDict, defaultdict, deque, namedtuple

queue = deque([1, 2, 3])
queue.append(4)
queue.appendleft(0)
print(queue, queue.popleft(), queue.pop(), len(queue), queue[0], queue[-1], 2 in queue)
queue.extend([4, 5])
queue.extendleft("ab")
queue.rotate(2)
print(queue)
queue.rotate(-3)
queue.remove(2)
queue[0] = "z"
queue.reverse()
print(list(queue), queue.count(1), queue.index(3), deque(), deque([1]) == deque([1]))
recent = deque(range(5), maxlen=3)
recent.appendleft(9)
print(recent, recent.maxlen)

letters = Counter("mississippi")
print(letters, letters["s"], letters["z"], "z" in letters, letters.total())
print(letters.most_common(2), list(letters), dict(letters), "".join(letters.elements()))
letters.update("map")
letters.subtract({"s": 5})
letters["q"] += 1
print(letters.most_common(), Counter())
left, right = Counter(a=3, b=1), Counter({"a": 1, "b": 2})
print(left + right, left - right, left & right, left | right, Counter("abc") == Counter("cab"))

groups = defaultdict(list)
for word in ("ant", "bee", "ape"):
    groups[word[0]].append(word)
print(groups.get("x"), "x" in groups, groups["y"], groups)
nested = defaultdict(lambda: defaultdict(int))
nested["a"]["b"] += 2
print(nested["a"], list(nested), isinstance(nested, dict))

Point = namedtuple("Point", "x y")
Pupil = namedtuple("Pupil", ["name", "mark"], defaults=[4.0])
point = Point(1, y=2)
x, y = point
print(point, point.x, point[1], x + y, point == (1, 2), point + (3,), {point: "a"}[1, 2])
print(point._replace(x=5), point._asdict(), Point._fields, Point._make([7, 8]))
print(sorted([Pupil("Ben"), Pupil("Ann", 5.5)]), isinstance(point, tuple))

order = OrderedDict(a=1, b=2)
order["c"] = 3
order.move_to_end("a")
print(order, OrderedDict())
order.move_to_end("c", last=False)
print(order.popitem(last=False), order.popitem(), list(order.items()))
print(OrderedDict(a=1, b=2) == OrderedDict(b=2, a=1), OrderedDict(a=1, b=2) == {"b": 2, "a": 1})

for mistake in (lambda: deque().popleft(), lambda: recent[5], lambda: setattr(point, "x", 0)):
    try:
        mistake()
    except (IndexError, AttributeError) as e:
        print(type(e).__name__, e)
