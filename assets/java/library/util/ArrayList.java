package java.util;

// The elements lie in the middle of an array, so both ends can grow and shrink quickly.
abstract class $Sequence<E> extends AbstractList<E> implements Cloneable {
    private Object[] elements = new Object[8];
    private int first;
    private int size;

    int $checked(int at) { return Objects.checkIndex(at, size); }
    int $length() { return size; }
    E $at(int at) { return (E) elements[first + at]; }

    public int size() { return size; }
    public E get(int at) { return (E) elements[first + (at >= 0 && at < size ? at : $checked(at))]; }
    public E remove(int at) { return $delete(at >= 0 && at < size ? at : $checked(at)); }
    public boolean addAll(Collection<? extends E> others) { return $insertAll(size, others); }
    public boolean contains(Object wanted) { return indexOf(wanted) >= 0; }

    public E set(int at, E element) {
        E old = $at(at >= 0 && at < size ? at : $checked(at));
        elements[first + at] = element;
        return old;
    }

    public boolean add(E element) {
        $insert(size, element);
        return true;
    }

    public void add(int at, E element) {
        $checkGap(at);
        $insert(at, element);
    }

    public boolean addAll(int at, Collection<? extends E> others) {
        $checkGap(at);
        return $insertAll(at, others);
    }

    public Object[] toArray() { return Arrays.copyOfRange(elements, first, first + size); }

    boolean $insertAll(int at, Collection<? extends E> others) {
        Object[] added = others.toArray();
        for (Object other : added) $insert(at++, (E) other);
        if (!$isLinked()) modCount++;
        return added.length > 0;
    }

    void $insert(int at, E element) {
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

    E $delete(int at) {
        E old = (E) elements[first + at];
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

    void $become(Object[] others) {
        elements = others;
        first = 0;
        size = others.length;
        modCount++;
    }

    public void clear() { $become(new Object[0]); }

    public Object clone() {
        $Sequence<E> copy = ($Sequence<E>) $copy();
        copy.elements = elements.clone();
        return copy;
    }
}

// Work on all elements notices a change also where an iterator would have come to its end.
abstract class $Array<E> extends $Sequence<E> {
    public boolean $keep(Collection<?> others, boolean keeps) { return removeIf(element -> others.contains(element) != keeps); }

    public void forEach(Consumer<E> action) {
        int known = modCount;
        for (int at = 0; known == modCount && at < $length(); at++) action.accept($at(at));
        $checkUnchanged(known);
    }

    public boolean removeIf(Predicate<E> isUnwanted) {
        int known = modCount;
        ArrayList<E> survivors = $survivors(isUnwanted);
        $checkUnchanged(known);
        if (survivors.size() == $length()) return false;
        $become(survivors.toArray());
        return true;
    }

    public void replaceAll(UnaryOperator<E> change) {
        int known = modCount;
        for (int at = 0; at < $length(); at++) {
            E changed = change.apply($at(at));
            $checkUnchanged(known);
            set(at, changed);
        }
        modCount++;
    }

    public void sort(Comparator<? super E> order) {
        int known = modCount;
        Object[] sorted = toArray();
        Arrays.sort(sorted, order);
        $checkUnchanged(known);
        $become(sorted);
    }
}

public class ArrayList<E> extends $Array<E> {
    public ArrayList() {}
    public ArrayList(Collection<? extends E> elements) { $insertAll(0, elements); }

    public ArrayList(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
    }

    public void ensureCapacity(int capacity) {}
    public void trimToSize() { modCount++; }
}

public class Vector<E> extends $Array<E> {
    public Vector() {}
    public Vector(Collection<? extends E> elements) { $insertAll(0, elements); }

    public Vector(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
    }

    int $checked(int at) { throw new ArrayIndexOutOfBoundsException("Array index out of range: " + at); }

    // These three count as a change also if they fail.
    public E remove(int at) {
        modCount++;
        return super.remove(at);
    }

    public boolean remove(Object unwanted) {
        modCount++;
        int at = indexOf(unwanted);
        if (at >= 0) $delete(at);
        return at >= 0;
    }

    public void add(int at, E element) {
        if (at < 0) modCount++;
        if (at < 0 || at > size()) throw new ArrayIndexOutOfBoundsException(at + " > " + size());
        $insert(at, element);
    }

    public boolean addAll(int at, Collection<? extends E> others) { return $insertAll(at >= 0 && at <= size() ? at : $checked(at), others); }
    public void addElement(E element) { $insert(size(), element); }
    public E elementAt(int at) { return get(at); }
    public E firstElement() { return iterator().next(); }
    public E lastElement() { return listIterator(size()).previous(); }
}

public class Stack<E> extends Vector<E> {
    public boolean empty() { return isEmpty(); }
    public int search(Object wanted) { return contains(wanted) ? size() - lastIndexOf(wanted) : -1; }

    public E push(E element) {
        addElement(element);
        return element;
    }

    public E peek() {
        if (isEmpty()) throw new EmptyStackException();
        return $at(size() - 1);
    }

    public E pop() {
        peek();
        return $delete(size() - 1);
    }
}

public class LinkedList<E> extends $Sequence<E> implements Deque<E> {
    public LinkedList() {}
    public LinkedList(Collection<? extends E> elements) { $insertAll(0, elements); }

    int $checked(int at) { throw new IndexOutOfBoundsException("Index: " + at + ", Size: " + size()); }
    boolean $isLinked() { return true; }

    public void addFirst(E element) { $insert(0, element); }
    public void addLast(E element) { $insert(size(), element); }
    public E peek() { return size() == 0 ? null : $at(0); }
    public E poll() { return size() == 0 ? null : $delete(0); }
    public E peekLast() { return size() == 0 ? null : $at(size() - 1); }
    public E pollLast() { return size() == 0 ? null : $delete(size() - 1); }

    public Iterator<E> descendingIterator() {
        ListIterator<E> cursor = listIterator(size());
        return new Iterator<E>() {
            public boolean hasNext() { return cursor.hasPrevious(); }
            public E next() { return cursor.previous(); }
            public void remove() { cursor.remove(); }
        };
    }
}
