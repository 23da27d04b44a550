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
    void addLast(E element);
    E peekLast();
    E pollLast();
    Iterator<E> descendingIterator();

    default void push(E element) { addFirst(element); }
    default E pop() { return remove(); }
    default E peekFirst() { return peek(); }
    default E pollFirst() { return poll(); }
    default E getFirst() { return element(); }
    default E removeFirst() { return remove(); }
    default boolean removeFirstOccurrence(Object unwanted) { return remove(unwanted); }

    default boolean removeLastOccurrence(Object unwanted) {
        for (Iterator<E> elements = descendingIterator(); elements.hasNext(); ) {
            if (Objects.equals(unwanted, elements.next())) {
                elements.remove();
                return true;
            }
        }
        return false;
    }

    default boolean offerFirst(E element) {
        addFirst(element);
        return true;
    }

    default boolean offerLast(E element) {
        addLast(element);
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

// A ring. Its iterators notice a change only by an empty place, so it grows as that of the JDK does.
public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable {
    private Object[] ring;
    private int head;
    // The free place after the last.
    private int tail;

    public ArrayDeque() { this(16); }
    public ArrayDeque(int capacity) { ring = new Object[Math.max(capacity, 0) + 1]; }

    public ArrayDeque(Collection<? extends E> others) {
        this(others.size());
        others.forEach(other -> addLast(other));
    }

    private int after(int place) { return place + 1 == ring.length ? 0 : place + 1; }
    private int before(int place) { return (place == 0 ? ring.length : place) - 1; }
    private int distance(int from, int to) { return to >= from ? to - from : to - from + ring.length; }

    public int size() { return distance(head, tail); }
    public boolean isEmpty() { return head == tail; }
    public E peek() { return (E) ring[head]; }
    public E peekLast() { return (E) ring[before(tail)]; }
    public Iterator<E> iterator() { return new Cursor(true); }
    public Iterator<E> descendingIterator() { return new Cursor(false); }
    public boolean $keep(Collection<?> others, boolean keeps) { return removeIf(element -> others.contains(element) != keeps); }

    public boolean add(E element) {
        addLast(element);
        return true;
    }

    public void addFirst(E element) {
        if (element == null) throw new NullPointerException();
        ring[head = before(head)] = element;
        if (head == tail) grow(1);
    }

    public void addLast(E element) {
        if (element == null) throw new NullPointerException();
        ring[tail] = element;
        if (head == (tail = after(tail))) grow(1);
    }

    public boolean addAll(Collection<? extends E> others) {
        int before = size();
        int lacking = before + others.size() + 1 - ring.length;
        if (lacking > 0) grow(lacking);
        others.forEach(other -> addLast(other));
        return size() > before;
    }

    public E poll() {
        E element = (E) ring[head];
        if (element == null) return null;
        ring[head] = null;
        head = after(head);
        return element;
    }

    public E pollLast() {
        E element = peekLast();
        if (element != null) ring[tail = before(tail)] = null;
        return element;
    }

    public void clear() {
        Arrays.fill(ring, null);
        head = tail = 0;
    }

    public void forEach(Consumer<E> action) {
        Object[] known = ring;
        int end = tail;
        for (int place = head; place != end; place = (place + 1) % known.length) action.accept((E) known[place]);
        if (end != tail) throw new ConcurrentModificationException();
    }

    public boolean removeIf(Predicate<E> isUnwanted) {
        int end = tail;
        ArrayList<E> survivors = $survivors(isUnwanted);
        if (end != tail) throw new ConcurrentModificationException();
        if (survivors.size() == size()) return false;
        Arrays.fill(ring, null);
        tail = head;
        for (E survivor : survivors) addLast(survivor);
        return true;
    }

    public ArrayDeque<E> clone() {
        ArrayDeque<E> copy = (ArrayDeque<E>) $copy();
        copy.ring = ring.clone();
        return copy;
    }

    private void grow(int needed) {
        int old = ring.length;
        int room = Math.max(needed, old < 64 ? old + 2 : old / 2);
        ring = Arrays.copyOf(ring, old + room);
        if (tail > head || ring[head] == null) return;
        System.arraycopy(ring, head, ring, head + room, old - head);
        Arrays.fill(ring, head, head + room, null);
        head += room;
    }

    // The shorter side closes the gap. Returns whether that was the one behind it.
    private boolean delete(int place) {
        if (distance(head, place) < distance(place, tail) - 1) {
            for (; place != head; place = before(place)) ring[place] = ring[before(place)];
            ring[head] = null;
            head = after(head);
            return false;
        }
        for (tail = before(tail); place != tail; place = after(place)) ring[place] = ring[after(place)];
        ring[tail] = null;
        return true;
    }

    private class Cursor implements Iterator<E> {
        private boolean isForward;
        private int place;
        private int left = size();
        private int latest = -1;

        Cursor(boolean isForward) {
            this.isForward = isForward;
            place = isForward ? head : before(tail);
        }

        public boolean hasNext() { return left > 0; }

        public E next() {
            if (left <= 0) throw new NoSuchElementException();
            if (ring[place] == null) throw new ConcurrentModificationException();
            latest = place;
            place = isForward ? after(place) : before(place);
            left--;
            return (E) ring[latest];
        }

        public void remove() {
            if (latest < 0) throw new IllegalStateException();
            if (delete(latest) == isForward) place = isForward ? before(place) : after(place);
            latest = -1;
        }
    }
}

// A binary heap, whose order shows when it is printed.
public class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E> {
    private ArrayList<E> heap = new ArrayList<>();
    private Comparator<? super E> order;
    private int changes;

    public PriorityQueue() {}
    public PriorityQueue(int capacity) { this(capacity, null); }
    public PriorityQueue(Comparator<? super E> order) { this.order = order; }

    public PriorityQueue(int capacity, Comparator<? super E> order) {
        if (capacity < 1) throw new IllegalArgumentException();
        this.order = order;
    }

    public PriorityQueue(Collection<? extends E> elements) {
        if (elements instanceof PriorityQueue<E> other) order = other.order;
        if (elements instanceof SortedSet<E> other) order = other.comparator();
        for (E element : elements) heap.add(Objects.requireNonNull(element));
        arrange();
    }

    public int size() { return heap.size(); }
    public Comparator<? super E> comparator() { return order; }
    public Iterator<E> iterator() { return new Cursor(); }
    public E peek() { return size() == 0 ? null : heap.get(0); }
    public boolean $keep(Collection<?> others, boolean keeps) { return removeIf(element -> others.contains(element) != keeps); }

    public void clear() {
        changes++;
        heap.clear();
    }

    public E poll() {
        E first = peek();
        if (first != null) removeAt(0);
        return first;
    }

    public boolean add(E element) {
        if (element == null) throw new NullPointerException();
        changes++;
        // An element that cannot be compared fails before the queue has changed.
        if (order == null) Objects.requireNonNull((Comparable<E>) element);
        int at = placeAbove(size(), element);
        heap.add(element);
        lift(size() - 1, at, element);
        return true;
    }

    public boolean addAll(Collection<? extends E> others) {
        if (others == this) throw new IllegalArgumentException();
        for (E other : others) add(other);
        return !others.isEmpty();
    }

    public boolean remove(Object unwanted) {
        int at = heap.indexOf(unwanted);
        if (at >= 0) removeAt(at);
        return at >= 0;
    }

    public void forEach(Consumer<E> action) {
        int known = changes;
        for (int at = 0, count = size(); at < count; at++) action.accept(at < size() ? heap.get(at) : null);
        if (known != changes) throw new ConcurrentModificationException();
    }

    public boolean removeIf(Predicate<E> isUnwanted) {
        int known = ++changes;
        ArrayList<E> survivors = $survivors(isUnwanted);
        if (known != changes) throw new ConcurrentModificationException();
        if (survivors.size() == size()) return false;
        heap = survivors;
        arrange();
        return true;
    }

    private void arrange() {
        for (int at = size() / 2 - 1; at >= 0; at--) sink(at, heap.get(at));
    }

    // The last element fills the gap. It is returned if it has risen above that, and else null.
    private E removeAt(int at) {
        changes++;
        E last = heap.remove(size() - 1);
        if (at == size()) return null;
        sink(at, last);
        if (heap.get(at) != last) return null;
        lift(at, placeAbove(at, last), last);
        return heap.get(at) == last ? null : last;
    }

    private int placeAbove(int at, E element) {
        while (at > 0 && Objects.$compare(element, heap.get((at - 1) / 2), order) < 0) at = (at - 1) / 2;
        return at;
    }

    private void lift(int from, int to, E element) {
        for (; from != to; from = (from - 1) / 2) heap.set(from, heap.get((from - 1) / 2));
        heap.set(to, element);
    }

    private void sink(int at, E element) {
        for (int child = 2 * at + 1; child < size(); child = 2 * at + 1) {
            if (child + 1 < size() && Objects.$compare(heap.get(child), heap.get(child + 1), order) > 0) child++;
            if (Objects.$compare(element, heap.get(child), order) <= 0) break;
            heap.set(at, heap.get(child));
            at = child;
        }
        heap.set(at, element);
    }

    private class Cursor implements Iterator<E> {
        private int next;
        private int latest = -1;
        private int known = changes;
        // Those that a removal has lifted past the cursor. They come at the end.
        private LinkedList<E> missed = new LinkedList<>();
        private E latestMissed;

        public boolean hasNext() { return next < size() || !missed.isEmpty(); }

        public E next() {
            if (known != changes) throw new ConcurrentModificationException();
            if (next < size()) return heap.get(latest = next++);
            if (missed.isEmpty()) throw new NoSuchElementException();
            latest = -1;
            return latestMissed = missed.poll();
        }

        public void remove() {
            if (known != changes) throw new ConcurrentModificationException();
            if (latest >= 0) {
                E lifted = removeAt(latest);
                if (lifted == null) next--;
                else missed.add(lifted);
            } else if (latestMissed != null) {
                int at = 0;
                while (heap.get(at) != latestMissed) at++;
                removeAt(at);
            } else {
                throw new IllegalStateException();
            }
            latest = -1;
            latestMissed = null;
            known = changes;
        }
    }
}
