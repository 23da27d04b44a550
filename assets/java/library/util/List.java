package java.util;

public interface ListIterator<E> extends Iterator<E> {
    boolean hasPrevious();
    E previous();
    int nextIndex();
    int previousIndex();
    void set(E element);
    void add(E element);
}

public interface List<E> extends Collection<E> {
    E get(int index);
    ListIterator<E> listIterator(int index);
    List<E> subList(int from, int to);

    static <E> List<E> of(E... elements) { return Collections.unmodifiableList(Arrays.asList(elements.clone())); }
    static <E> List<E> copyOf(Collection<? extends E> elements) { return Collections.unmodifiableList(new ArrayList<>(elements)); }

    default E set(int index, E element) { throw new UnsupportedOperationException(); }
    default void add(int index, E element) { throw new UnsupportedOperationException(); }
    default E remove(int index) { throw new UnsupportedOperationException(); }
    default Iterator<E> iterator() { return listIterator(0); }
    default ListIterator<E> listIterator() { return listIterator(0); }

    default boolean add(E element) {
        add(size(), element);
        return true;
    }

    default boolean addAll(int index, Collection<? extends E> others) {
        for (Object other : others.toArray()) add(index++, (E) other);
        return !others.isEmpty();
    }

    default int indexOf(Object wanted) {
        for (int at = 0; at < size(); at++) {
            if (Objects.equals(wanted, get(at))) return at;
        }
        return -1;
    }

    default int lastIndexOf(Object wanted) {
        int at = size() - 1;
        while (at >= 0 && !Objects.equals(wanted, get(at))) at--;
        return at;
    }

    default void replaceAll(UnaryOperator<E> change) {
        for (int at = 0; at < size(); at++) set(at, change.apply(get(at)));
    }

    default void sort(Comparator<? super E> order) {
        Object[] elements = toArray();
        Arrays.sort(elements, order);
        for (int at = 0; at < elements.length; at++) set(at, (E) elements[at]);
    }
}

public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    protected int modCount;

    public ListIterator<E> listIterator(int index) { return new Cursor(index); }
    public int hashCode() { return Arrays.hashCode(toArray()); }
    public boolean equals(Object other) { return other instanceof List<?> list && Arrays.equals(toArray(), list.toArray()); }

    public List<E> subList(int from, int to) {
        if (from < 0) throw new IndexOutOfBoundsException("fromIndex = " + from);
        if (to > size()) throw new IndexOutOfBoundsException("toIndex = " + to);
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        return new Part<>(this, from, to - from);
    }

    private class Cursor implements ListIterator<E> {
        private int next;
        private int latest = -1;
        private int changes = modCount;

        Cursor(int next) { this.next = next; }

        public boolean hasNext() { return next < size() || (next > size() && !(AbstractList.this instanceof Deque)); }
        public boolean hasPrevious() { return next != 0; }
        public int nextIndex() { return next; }
        public int previousIndex() { return next - 1; }

        public E next() {
            E element = visit(next);
            next++;
            return element;
        }

        public E previous() {
            E element = visit(next - 1);
            next--;
            return element;
        }

        private E visit(int at) {
            if (changes != modCount) throw new ConcurrentModificationException();
            if (at < 0 || at >= size()) throw new NoSuchElementException();
            return get(latest = at);
        }

        public void set(E element) {
            if (latest < 0) throw new IllegalStateException();
            AbstractList.this.set(latest, element);
        }

        public void add(E element) {
            AbstractList.this.add(next++, element);
            latest = -1;
            changes = modCount;
        }

        public void remove() {
            if (latest < 0) throw new IllegalStateException();
            if (changes != modCount) throw new ConcurrentModificationException();
            AbstractList.this.remove(latest);
            next = latest;
            latest = -1;
            changes = modCount;
        }
    }

    private static class Part<E> extends AbstractList<E> {
        private List<E> whole;
        private int start;
        private int size;

        Part(List<E> whole, int start, int size) {
            this.whole = whole;
            this.start = start;
            this.size = size;
        }

        public int size() { return size; }
        public E get(int at) { return whole.get(start + Objects.checkIndex(at, size)); }
        public E set(int at, E element) { return whole.set(start + Objects.checkIndex(at, size), element); }
        public E remove(int at) { return whole.remove(start + Objects.checkIndex(at, size--)); }
        public void add(int at, E element) { whole.add(start + Objects.checkIndex(at, ++size), element); }
    }
}

// The elements lie in the middle of an array, so both ends can grow and shrink quickly.
abstract class $Sequence<E> extends AbstractList<E> {
    private Object[] elements = new Object[8];
    private int first;
    private int size;

    int $checked(int at) { return Objects.checkIndex(at, size); }

    public int size() { return size; }
    public E get(int at) { return (E) elements[first + (at >= 0 && at < size ? at : $checked(at))]; }

    public E set(int at, E element) {
        E old = get(at);
        elements[first + at] = element;
        return old;
    }

    public boolean add(E element) {
        $insert(size, element);
        return true;
    }

    public void add(int at, E element) {
        if (at < 0 || at > size) throw new IndexOutOfBoundsException("Index: " + at + ", Size: " + size);
        $insert(at, element);
    }

    private void $insert(int at, E element) {
        boolean isFront = at == 0 && size > 0;
        if (isFront ? first == 0 : first + size == elements.length) {
            Object[] larger = new Object[2 * size + 8];
            int start = isFront || first > 0 ? size / 2 + 4 : 0;
            System.arraycopy(elements, first, larger, start, size);
            elements = larger;
            first = start;
        }
        if (isFront) first--;
        else if (at < size) System.arraycopy(elements, first + at, elements, first + at + 1, size - at);
        elements[first + at] = element;
        size++;
        modCount++;
    }

    public E remove(int at) {
        E old = get(at);
        size--;
        modCount++;
        if (at == 0) {
            elements[first++] = null;
        } else {
            if (at < size) System.arraycopy(elements, first + at + 1, elements, first + at, size - at);
            elements[first + size] = null;
        }
        return old;
    }

    public void clear() {
        elements = new Object[8];
        first = size = 0;
        modCount++;
    }

    public Object clone() {
        $Sequence<E> copy = ($Sequence<E>) $copy();
        copy.elements = elements.clone();
        return copy;
    }
}

public class ArrayList<E> extends $Sequence<E> {
    public ArrayList() {}
    public ArrayList(Collection<? extends E> elements) { addAll(elements); }

    public ArrayList(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
    }

    public void ensureCapacity(int capacity) {}
    public void trimToSize() {}
}

public class Vector<E> extends $Sequence<E> {
    public Vector() {}
    public Vector(int capacity) {}
    public Vector(Collection<? extends E> elements) { addAll(elements); }

    int $checked(int at) { throw new ArrayIndexOutOfBoundsException("Array index out of range: " + at); }

    public void addElement(E element) { add(element); }
    public E elementAt(int at) { return get(at); }
    public E firstElement() { return iterator().next(); }
    public E lastElement() { return listIterator(size()).previous(); }
}

public class Stack<E> extends Vector<E> {
    public boolean empty() { return isEmpty(); }
    public int search(Object wanted) { return contains(wanted) ? size() - lastIndexOf(wanted) : -1; }

    public E push(E element) {
        add(element);
        return element;
    }

    public E peek() {
        if (isEmpty()) throw new EmptyStackException();
        return get(size() - 1);
    }

    public E pop() {
        peek();
        return remove(size() - 1);
    }
}
