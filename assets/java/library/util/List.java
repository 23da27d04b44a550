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

    static <E> List<E> of(E... elements) { return new $ConstantList<E>(new ArrayList<E>(Arrays.asList(elements))); }
    static <E> List<E> copyOf(Collection<? extends E> elements) { return new $ConstantList<E>(new ArrayList<E>(elements)); }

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
        $checkGap(index);
        for (E other : others) add(index++, other);
        return !others.isEmpty();
    }

    // Of a place between two elements, or at an end.
    default void $checkGap(int index) {
        if (index < 0 || index > size()) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size());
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
        for (ListIterator<E> cursor = listIterator(); cursor.hasNext(); ) cursor.set(change.apply(cursor.next()));
    }

    default void sort(Comparator<? super E> order) {
        Object[] elements = toArray();
        Arrays.sort(elements, order);
        for (int at = 0; at < elements.length; at++) set(at, (E) elements[at]);
    }
}

public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    protected int modCount;

    public Iterator<E> iterator() { return new Cursor(0); }
    public int hashCode() { return Arrays.hashCode(toArray()); }
    public boolean equals(Object other) { return other instanceof List<?> list && Arrays.equals(toArray(), list.toArray()); }

    public ListIterator<E> listIterator(int index) {
        $checkGap(index);
        return new Cursor(index);
    }

    public List<E> subList(int from, int to) {
        $checkRange(from, to);
        return new $SubList<E>(this, from, to - from);
    }

    void $checkRange(int from, int to) {
        if (from < 0) throw new IndexOutOfBoundsException("fromIndex = " + from);
        if (to > $length()) throw new IndexOutOfBoundsException("toIndex = " + to);
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    }

    void $checkUnchanged(int known) {
        if (known != $changes()) throw new ConcurrentModificationException();
    }

    // A part of a list overrides these three.
    int $length() { return size(); }
    int $changes() { return modCount; }
    boolean $isLinked() { return false; }

    private class Cursor implements ListIterator<E> {
        private int next;
        private int latest = -1;
        private int known = $changes();

        Cursor(int next) { this.next = next; }

        public boolean hasPrevious() { return next != 0; }
        public int nextIndex() { return next; }
        public int previousIndex() { return next - 1; }

        public boolean hasNext() {
            int length = $length();
            return next < length || (next > length && !$isLinked());
        }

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
            if (known != $changes() && !isAtEndOfPart(at)) throw new ConcurrentModificationException();
            if (at < 0 || at >= $length()) throw new NoSuchElementException();
            return get(latest = at);
        }

        // In a part of a linked list, the JDK looks at the ends before it looks for changes.
        private boolean isAtEndOfPart(int at) {
            return $isLinked() && AbstractList.this instanceof $SubList && (at == next ? at >= $length() : at < 0);
        }

        private void checkLatest() {
            if (latest < 0) throw new IllegalStateException();
            $checkUnchanged(known);
        }

        public void set(E element) {
            checkLatest();
            AbstractList.this.set(latest, element);
        }

        public void add(E element) {
            $checkUnchanged(known);
            AbstractList.this.add(next, element);
            next++;
            latest = -1;
            known = $changes();
        }

        public void remove() {
            if ($isLinked()) $checkUnchanged(known);
            checkLatest();
            AbstractList.this.remove(latest);
            next = latest;
            latest = -1;
            known = $changes();
        }
    }
}

// A view of a stretch. It fails once the list has grown or shrunk by another way.
class $SubList<E> extends AbstractList<E> {
    private AbstractList<E> whole;
    private int start;
    private int size;

    $SubList(AbstractList<E> whole, int start, int size) {
        this.whole = whole;
        this.start = start;
        this.size = size;
        modCount = whole.$changes();
    }

    int $length() { return size; }
    int $changes() { return whole.$changes(); }
    boolean $isLinked() { return whole.$isLinked(); }

    public int size() {
        $checkUnchanged(modCount);
        return size;
    }

    public Iterator<E> iterator() { return listIterator(0); }
    public E get(int at) { return whole.get(place(at)); }
    public E set(int at, E element) { return whole.set(place(at), element); }
    public boolean addAll(Collection<? extends E> others) { return addAll(size, others); }
    public boolean $keep(Collection<?> others, boolean keeps) { return removeIf(element -> others.contains(element) != keeps); }

    public E remove(int at) {
        E old = whole.remove(place(at));
        grow(-1);
        return old;
    }

    public void add(int at, E element) {
        checkPlaceToAdd(at);
        $checkUnchanged(modCount);
        whole.add(start + at, element);
        grow(1);
    }

    public boolean addAll(int at, Collection<? extends E> others) {
        checkPlaceToAdd(at);
        int count = others.size();
        if (count == 0) return false;
        $checkUnchanged(modCount);
        whole.addAll(start + at, others);
        grow(count);
        return true;
    }

    public void clear() {
        if (size() == 0 && !$isLinked()) {
            whole.addAll(start, new ArrayList<E>());
            grow(0);
        }
        while (size > 0) remove(size - 1);
    }

    public boolean removeIf(Predicate<E> isUnwanted) {
        if ($isLinked()) return $removeEach(isUnwanted);
        ArrayList<E> survivors = $survivors(isUnwanted);
        if (survivors.size() == size()) return false;
        while (size > survivors.size()) remove(size - 1);
        for (int at = 0; at < size; at++) set(at, survivors.get(at));
        return true;
    }

    private void checkPlaceToAdd(int at) {
        if (at < 0 || at > size) throw new IndexOutOfBoundsException("Index: " + at + ", Size: " + size);
    }

    private int place(int at) {
        Objects.checkIndex(at, size);
        $checkUnchanged(modCount);
        return start + at;
    }

    private void grow(int count) {
        size += count;
        modCount = whole.$changes();
    }
}
