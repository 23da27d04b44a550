package java.util;

public interface Iterator<E> {
    boolean hasNext();
    E next();

    default void remove() { throw new UnsupportedOperationException("remove"); }
}

public interface Collection<E> extends Iterable<E> {
    int size();

    default boolean add(E element) { throw new UnsupportedOperationException(); }
    default boolean isEmpty() { return size() == 0; }
    default void clear() { removeIf(element -> true); }
    default boolean removeAll(Collection<?> others) { return removeIf(element -> others.contains(element)); }
    default boolean retainAll(Collection<?> others) { return removeIf(element -> !others.contains(element)); }
    default Object[] toArray() { return toArray(new Object[0]); }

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
        for (Object other : others.toArray()) changed |= add((E) other);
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

    default boolean removeIf(Predicate<E> isUnwanted) {
        int before = size();
        for (Iterator<E> elements = iterator(); elements.hasNext(); ) {
            if (isUnwanted.test(elements.next())) elements.remove();
        }
        return size() != before;
    }

    default <T> T[] toArray(T[] model) {
        T[] array = model.length < size() ? Arrays.copyOf(model, size()) : model;
        int at = 0;
        for (E element : this) array[at++] = (T) element;
        return array;
    }
}

public abstract class AbstractCollection<E> implements Collection<E> {
    public String toString() {
        StringJoiner parts = new StringJoiner(", ", "[", "]");
        for (E element : this) parts.add(element == this ? "(this Collection)" : "" + element);
        return parts.toString();
    }
}

public final class StringJoiner {
    private StringBuilder text = new StringBuilder();
    private CharSequence between;
    private CharSequence end;
    private boolean hasParts;

    public StringJoiner(CharSequence between) { this(between, "", ""); }

    public StringJoiner(CharSequence between, CharSequence start, CharSequence end) {
        text.append(start);
        this.between = between;
        this.end = end;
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
