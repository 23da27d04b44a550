package java.util;

public interface Queue<E> extends Collection<E> {
    E peek();
    E poll();

    default boolean offer(E element) { return add(element); }

    default E element() {
        if (isEmpty()) throw new NoSuchElementException();
        return peek();
    }

    default E remove() {
        element();
        return poll();
    }
}

public interface Deque<E> extends Queue<E> {
    void addFirst(E element);
    E peekLast();
    E pollLast();
    Iterator<E> descendingIterator();

    default void addLast(E element) { add(element); }
    default boolean offerLast(E element) { return add(element); }
    default void push(E element) { addFirst(element); }
    default E pop() { return remove(); }
    default E peekFirst() { return peek(); }
    default E pollFirst() { return poll(); }
    default E getFirst() { return element(); }
    default E removeFirst() { return remove(); }
    default boolean removeFirstOccurrence(Object unwanted) { return remove(unwanted); }

    default boolean offerFirst(E element) {
        addFirst(element);
        return true;
    }

    default E getLast() {
        element();
        return peekLast();
    }

    default E removeLast() {
        element();
        return pollLast();
    }
}

public class LinkedList<E> extends $Sequence<E> implements Deque<E> {
    public LinkedList() {}
    public LinkedList(Collection<? extends E> elements) { addAll(elements); }

    int $checked(int at) { throw new IndexOutOfBoundsException("Index: " + at + ", Size: " + size()); }

    public void addFirst(E element) { add(0, element); }
    public E peek() { return size() == 0 ? null : get(0); }
    public E poll() { return size() == 0 ? null : remove(0); }
    public E peekLast() { return size() == 0 ? null : get(size() - 1); }
    public E pollLast() { return size() == 0 ? null : remove(size() - 1); }

    public Iterator<E> descendingIterator() {
        ListIterator<E> cursor = listIterator(size());
        return new Iterator<E>() {
            public boolean hasNext() { return cursor.hasPrevious(); }
            public E next() { return cursor.previous(); }
            public void remove() { cursor.remove(); }
        };
    }
}

public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E> {
    private LinkedList<E> elements = new LinkedList<>();

    public ArrayDeque() {}
    public ArrayDeque(int capacity) {}
    public ArrayDeque(Collection<? extends E> others) { addAll(others); }

    public int size() { return elements.size(); }
    public boolean add(E element) { return elements.add(Objects.requireNonNull(element, null)); }
    public void addFirst(E element) { elements.add(0, Objects.requireNonNull(element, null)); }
    public E peek() { return elements.peek(); }
    public E poll() { return elements.poll(); }
    public E peekLast() { return elements.peekLast(); }
    public E pollLast() { return elements.pollLast(); }
    public Iterator<E> iterator() { return elements.iterator(); }
    public Iterator<E> descendingIterator() { return elements.descendingIterator(); }
    public ArrayDeque<E> clone() { return new ArrayDeque<>(this); }
}

// A binary heap, whose order shows when it is printed.
public class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E> {
    private ArrayList<E> heap = new ArrayList<>();
    private Comparator<? super E> order;

    public PriorityQueue() {}
    public PriorityQueue(int capacity) {}
    public PriorityQueue(Comparator<? super E> order) { this.order = order; }
    public PriorityQueue(int capacity, Comparator<? super E> order) { this.order = order; }

    public PriorityQueue(Collection<? extends E> elements) {
        if (elements instanceof PriorityQueue<E> other) order = other.order;
        heap.addAll(elements);
        for (int at = size() / 2 - 1; at >= 0; at--) sink(at, heap.get(at));
    }

    public int size() { return heap.size(); }
    public void clear() { heap.clear(); }
    public Iterator<E> iterator() { return Collections.unmodifiableList(heap).iterator(); }
    public E peek() { return size() == 0 ? null : heap.get(0); }
    public E poll() { return size() == 0 ? null : removeAt(0); }

    public boolean add(E element) {
        if (order == null && size() == 0) Objects.$compare(element, element, null);
        heap.add(Objects.requireNonNull(element, null));
        rise(size() - 1, element);
        return true;
    }

    public boolean remove(Object unwanted) {
        int at = heap.indexOf(unwanted);
        if (at >= 0) removeAt(at);
        return at >= 0;
    }

    public boolean removeIf(Predicate<E> isUnwanted) {
        boolean changed = heap.removeIf(isUnwanted);
        for (int at = size() / 2 - 1; at >= 0; at--) sink(at, heap.get(at));
        return changed;
    }

    private E removeAt(int at) {
        E removed = heap.get(at);
        E last = heap.remove(size() - 1);
        if (at < size() && sink(at, last) == at) rise(at, last);
        return removed;
    }

    private void rise(int at, E element) {
        for (; at > 0 && Objects.$compare(element, heap.get((at - 1) / 2), order) < 0; at = (at - 1) / 2) {
            heap.set(at, heap.get((at - 1) / 2));
        }
        heap.set(at, element);
    }

    private int sink(int at, E element) {
        for (int child = 2 * at + 1; child < size(); child = 2 * at + 1) {
            if (child + 1 < size() && Objects.$compare(heap.get(child), heap.get(child + 1), order) > 0) child++;
            if (Objects.$compare(element, heap.get(child), order) <= 0) break;
            heap.set(at, heap.get(child));
            at = child;
        }
        heap.set(at, element);
        return at;
    }
}
