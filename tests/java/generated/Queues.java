import java.util.*;

public class Queues extends Walk {
    void round() {
        List<Integer> start = numbers(9, 12);
        String kind = oneOf("deque", "small deque", "linked", "heap", "ordered heap", "heap of a set");
        Queue<Integer> queue = switch (kind) {
            case "deque" -> new ArrayDeque<>();
            case "small deque" -> new ArrayDeque<>(start);
            case "linked" -> new LinkedList<>(start);
            case "heap" -> new PriorityQueue<>(start);
            case "ordered heap" -> new PriorityQueue<>(Comparator.comparing(y -> y / 3));
            default -> new PriorityQueue<>(new TreeSet<>(start).descendingSet());
        };
        note(kind + queue);
        for (int step = 0; step < 30; step++) {
            if (below(2) == 0) callOnCollection(queue, queue, 12);
            else if (queue instanceof Deque<Integer> deque && below(3) > 0) callOnDeque(deque);
            else callOnQueue(queue);
            note(queue);
        }
    }

    private void callOnQueue(Queue<Integer> queue) {
        int x = below(12);
        switch (below(7)) {
            case 0 -> ask("peek", () -> queue.peek() + " " + queue.element());
            case 1 -> ask("poll", queue::poll);
            case 2 -> ask("remove", () -> queue.remove());
            case 3 -> act("loop, poll " + x, () -> { for (int y : queue) if (y <= x) queue.poll(); });
            default -> ask("offer " + x, () -> queue.offer(x));
        }
    }

    private void callOnDeque(Deque<Integer> deque) {
        int x = below(12);
        switch (below(9)) {
            case 0, 1 -> act("push " + x, () -> deque.push(x));
            case 2 -> ask("offerLast " + x, () -> deque.offerLast(x));
            case 3 -> ask("pop", deque::pop);
            case 4 -> ask("removeLast", deque::removeLast);
            case 5 -> ask("ends", () -> deque.peekLast() + " " + deque.getFirst() + " " + deque.getLast());
            case 6 -> ask("removeLastOccurrence " + x, () -> deque.removeLastOccurrence(x));
            case 7 -> act("loop, pollLast " + x, () -> { for (int y : deque) if (y <= x) deque.pollLast(); });
            default -> act("backwards", () -> {
                for (Iterator<Integer> cursor = deque.descendingIterator(); cursor.hasNext(); ) {
                    if (cursor.next() % 3 == x % 3) cursor.remove();
                }
            });
        }
    }
}
