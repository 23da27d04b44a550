import java.util.Iterator;

public class OwnLinkedList {
    static class Chain<T> implements Iterable<T> {
        private class Node {
            T value;
            Node next;

            Node(T value) { this.value = value; }
        }

        private Node head;

        void append(T value) {
            if (head == null) {
                head = new Node(value);
                return;
            }
            Node last = head;
            while (last.next != null) last = last.next;
            last.next = new Node(value);
        }

        boolean remove(T value) {
            for (Node node = head, before = null; node != null; before = node, node = node.next) {
                if (!node.value.equals(value)) continue;
                if (before == null) head = node.next;
                else before.next = node.next;
                return true;
            }
            return false;
        }

        void reverse() {
            Node done = null;
            while (head != null) {
                Node rest = head.next;
                head.next = done;
                done = head;
                head = rest;
            }
            head = done;
        }

        public Iterator<T> iterator() {
            return new Iterator<>() {
                Node current = head;

                public boolean hasNext() { return current != null; }

                public T next() {
                    T value = current.value;
                    current = current.next;
                    return value;
                }
            };
        }
    }

    public void run() {
        Chain<Integer> chain = new Chain<>();
        for (int i = 1; i <= 5; i++) chain.append(i * 100);
        System.out.println(chain.remove(100) + " " + chain.remove(400) + " " + chain.remove(7));
        for (int value : chain) System.out.println(value + 1);
        chain.reverse();
        chain.forEach(System.out::println);
    }
}
