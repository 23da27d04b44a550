package java.util;

public interface Iterator<E> {
    boolean hasNext();
    E next();

    default void remove() { throw new UnsupportedOperationException("remove"); }

    default void forEachRemaining(Consumer<E> action) {
        while (hasNext()) action.accept(next());
    }
}

// These defaults go through the iterator. A class has its own where the JDK's acts otherwise.
public interface Collection<E> extends Iterable<E> {
    int size();

    default boolean add(E element) { throw new UnsupportedOperationException(); }
    default boolean isEmpty() { return size() == 0; }
    default void clear() { $removeEach(element -> true); }
    default boolean removeIf(Predicate<E> isUnwanted) { return $removeEach(isUnwanted); }
    default boolean removeAll(Collection<?> others) { return $keep(Objects.requireNonNull(others), false); }
    default boolean retainAll(Collection<?> others) { return $keep(Objects.requireNonNull(others), true); }
    default Object[] toArray() { return toArray(new Object[0]); }
    default boolean $keep(Collection<?> others, boolean keeps) { return $removeEach(element -> others.contains(element) != keeps); }

    default boolean contains(Object wanted) {
        for (E element : this) {
            if (Objects.equals(wanted, element)) return true;
        }
        return false;
    }

    default boolean containsAll(Collection<?> others) {
        for (Object other : others) {
            if (!contains(other)) return false;
        }
        return true;
    }

    default boolean addAll(Collection<? extends E> others) {
        boolean changed = false;
        for (E other : others) changed |= add(other);
        return changed;
    }

    default boolean remove(Object unwanted) {
        for (Iterator<E> elements = iterator(); elements.hasNext(); ) {
            if (Objects.equals(unwanted, elements.next())) {
                elements.remove();
                return true;
            }
        }
        return false;
    }

    default boolean $removeEach(Predicate<E> isUnwanted) {
        boolean changed = false;
        for (Iterator<E> elements = iterator(); elements.hasNext(); ) {
            if (isUnwanted.test(elements.next())) {
                elements.remove();
                changed = true;
            }
        }
        return changed;
    }

    default <T> T[] toArray(T[] model) {
        T[] array = model.length < size() ? Arrays.copyOf(model, size()) : model;
        int at = 0;
        for (E element : this) array[at++] = (T) element;
        if (at < array.length) array[at] = null;
        return array;
    }
}

public abstract class AbstractCollection<E> implements Collection<E> {
    public String toString() {
        StringJoiner parts = new StringJoiner(", ", "[", "]");
        for (E element : this) parts.add(element == this ? "(this Collection)" : "" + element);
        return parts.toString();
    }

    // Those that are to stay. All are judged before any goes, so the test sees the whole collection.
    ArrayList<E> $survivors(Predicate<E> isUnwanted) {
        ArrayList<E> survivors = new ArrayList<>();
        for (Object element : toArray()) {
            if (!isUnwanted.test((E) element)) survivors.add((E) element);
        }
        return survivors;
    }
}

public final class StringJoiner {
    private StringBuilder text = new StringBuilder();
    private String between;
    private String end;
    private boolean hasParts;

    public StringJoiner(CharSequence between) { this(between, "", ""); }

    public StringJoiner(CharSequence between, CharSequence start, CharSequence end) {
        text.append(start.toString());
        this.between = between.toString();
        this.end = end.toString();
    }

    public StringJoiner add(CharSequence part) {
        if (hasParts) text.append(between);
        hasParts = true;
        text.append(part);
        return this;
    }

    public int length() { return toString().length(); }
    public String toString() { return text.toString() + end; }
}
