package java.util;

public interface Set<E> extends Collection<E> {
    static <E> Set<E> copyOf(Collection<? extends E> elements) { return new $ConstantSet<E>(new LinkedHashSet<E>(elements)); }

    static <E> Set<E> of(E... elements) {
        Set<E> set = new LinkedHashSet<>();
        for (E element : elements) {
            if (!set.add(Objects.requireNonNull(element))) throw new IllegalArgumentException("duplicate element: " + element);
        }
        return new $ConstantSet<E>(set);
    }
}

public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
    public boolean equals(Object other) {
        try {
            return other == this || (other instanceof Set<?> set && set.size() == size() && containsAll(set));
        } catch (ClassCastException | NullPointerException incomparable) {
            return false;
        }
    }

    public int hashCode() {
        int hash = 0;
        for (E element : this) hash += Objects.hashCode(element);
        return hash;
    }

    // It goes through the smaller one, and the other's idea of equal counts.
    public boolean removeAll(Collection<?> others) {
        if (size() <= others.size()) return $keep(others, false);
        boolean changed = false;
        for (Object other : others) changed |= remove(other);
        return changed;
    }
}

// The keys of a map of its own.
abstract class $MapSet<E> extends $Keys<E, Object> implements Cloneable {
    $MapSet(Map<E, Object> map) { super(map); }

    public boolean add(E element) { return map.put(element, "") == null; }

    public void forEach(Consumer<E> action) {
        for (E element : this) action.accept(element);
    }
}

public class HashSet<E> extends $MapSet<E> {
    public HashSet() { super(new HashMap<>()); }
    public HashSet(int capacity) { super(new HashMap<>(capacity)); }
    public HashSet(int capacity, float load) { super(new HashMap<>(capacity, load)); }
    HashSet(Map<E, Object> map) { super(map); }

    public HashSet(Collection<? extends E> elements) {
        this(Math.max((int) (elements.size() / 0.75f) + 1, 16));
        addAll(elements);
    }

    public Object clone() {
        HashSet<E> copy = (HashSet<E>) $copy();
        copy.map = (Map<E, Object>) ((HashMap<E, Object>) map).clone();
        return copy;
    }
}

public class LinkedHashSet<E> extends HashSet<E> {
    public LinkedHashSet() { super(new LinkedHashMap<E, Object>()); }
    public LinkedHashSet(int capacity) { super(new LinkedHashMap<E, Object>(capacity)); }

    public LinkedHashSet(Collection<? extends E> elements) {
        this();
        addAll(elements);
    }
}

public interface SortedSet<E> extends Set<E> {
    NavigableMap<E, Object> $map();
    // A set of the same kind on a view of its map.
    NavigableSet<E> $on(NavigableMap<E, Object> view);

    default Comparator<? super E> comparator() { return $map().comparator(); }
    default E first() { return $map().firstKey(); }
    default E last() { return $map().lastKey(); }
    default SortedSet<E> headSet(E end) { return $on($map().headMap(end, false)); }
    default SortedSet<E> tailSet(E start) { return $on($map().tailMap(start, true)); }
    default SortedSet<E> subSet(E start, E end) { return $on($map().subMap(start, true, end, false)); }
}

public interface NavigableSet<E> extends SortedSet<E> {
    default E lower(E element) { return $map().lowerKey(element); }
    default E floor(E element) { return $map().floorKey(element); }
    default E ceiling(E element) { return $map().ceilingKey(element); }
    default E higher(E element) { return $map().higherKey(element); }
    default E pollFirst() { return $map().$key($map().pollFirstEntry()); }
    default E pollLast() { return $map().$key($map().pollLastEntry()); }
    default NavigableSet<E> headSet(E end, boolean withEnd) { return $on($map().headMap(end, withEnd)); }
    default NavigableSet<E> tailSet(E start, boolean withStart) { return $on($map().tailMap(start, withStart)); }
    default NavigableSet<E> subSet(E start, boolean withStart, E end, boolean withEnd) { return $on($map().subMap(start, withStart, end, withEnd)); }
    default NavigableSet<E> descendingSet() { return $on($map().descendingMap()); }
    default Iterator<E> descendingIterator() { return descendingSet().iterator(); }
}

public class TreeSet<E> extends $MapSet<E> implements NavigableSet<E> {
    public TreeSet() { super(new TreeMap<>()); }
    public TreeSet(Comparator<? super E> order) { super(new TreeMap<E, Object>(order)); }
    TreeSet(NavigableMap<E, Object> map) { super(map); }

    public TreeSet(Collection<? extends E> elements) {
        this();
        addAll(elements);
    }

    public TreeSet(SortedSet<E> elements) {
        this(elements.comparator());
        addAll(elements);
    }

    public NavigableMap<E, Object> $map() { return (NavigableMap<E, Object>) map; }
    public NavigableSet<E> $on(NavigableMap<E, Object> view) { return new TreeSet<E>(view); }

    public Object clone() {
        TreeSet<E> copy = (TreeSet<E>) $copy();
        SortedMap<E, Object> sorted = $map();
        copy.map = new TreeMap<E, Object>(sorted);
        return copy;
    }
}

// Those of a sorted map. Nothing can be added.
class $SortedKeys<K> extends $Keys<K, Object> implements NavigableSet<K> {
    $SortedKeys(NavigableMap<K, Object> map) { super(map); }

    public NavigableMap<K, Object> $map() { return (NavigableMap<K, Object>) map; }
    public NavigableSet<K> $on(NavigableMap<K, Object> view) { return new $SortedKeys<K>(view); }

    public void forEach(Consumer<K> action) {
        for (K key : this) action.accept(key);
    }
}
