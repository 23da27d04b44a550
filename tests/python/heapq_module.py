import heapq

Graph = dict[str, dict[str, int]]


def shortest_distances(graph: Graph, start: str) -> dict[str, int]:
    distances = {}
    frontier = [(0, start)]
    while frontier:
        distance, town = heapq.heappop(frontier)
        if town in distances:
            continue
        distances[town] = distance
        for neighbour, length in graph[town].items():
            heapq.heappush(frontier, (distance + length, neighbour))
    return distances


class Job:
    def __init__(self, name: str, priority: int) -> None:
        self.name, self.priority = name, priority

    def __lt__(self, other: "Job") -> bool:
        return self.priority < other.priority


heap = []
for n in (5, 3, 8, 1, 9, 2, 7, 3):
    heapq.heappush(heap, n)
print(heap, heap[0])
print(heapq.heappop(heap), heap)
print(heapq.heappushpop(heap, 0), heapq.heappushpop(heap, 6), heap)
print(heapq.heapreplace(heap, 0), heap)

numbers = [9, 4, 7, 1, 8, 2, 6, 3, 5, 0]
print(heapq.nsmallest(3, numbers), heapq.nlargest(2, numbers), heapq.nlargest(5, [1, 2]))
print(heapq.nlargest(2, ["aa", "b", "cc", "dd"], key=len))
print(heapq.heapify(numbers), numbers)
print(list(heapq.merge([1, 4, 7], [2, 5], [0, 9])))

jobs = []
for name, priority in zip("abcdefg", (2, 1, 2, 1, 2, 1, 2)):
    heapq.heappush(jobs, Job(name, priority))
print([heapq.heappop(jobs).name for _ in range(len(jobs))])

roads = {"A": {"B": 7, "C": 2}, "B": {"D": 1}, "C": {"B": 3, "D": 8}, "D": {}}
print(shortest_distances(roads, "A"))
try:
    heapq.heappop([])
except IndexError as e:
    print(e)
