package java.util;

public interface Set<E> extends Collection<E> {
    static <E> Set<E> copyOf(Collection<? extends E> elements) { return Collections.unmodifiableSet(new LinkedHashSet<>(elements)); }

    static <E> Set<E> of(E... elements) {
        Set<E> set = new LinkedHashSet<>();
        for (E element : elements) {
            if (!set.add(element)) throw new IllegalArgumentException("duplicate element: " + element);
        }
        return Collections.unmodifiableSet(set);
    }
}

public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
    public boolean equals(Object other) { return other instanceof Set<?> set && set.size() == size() && containsAll(set); }

    public int hashCode() {
        int hash = 0;
        for (E element : this) hash += Objects.hashCode(element);
        return hash;
    }
}

// The keys of a map of its own.
abstract class $MapSet<E> extends $Keys<E, Object> {
    $MapSet(Map<E, Object> map) { super(map); }

    public boolean add(E element) { return map.put(element, "") == null; }
}

public class HashSet<E> extends $MapSet<E> {
    public HashSet() { super(new HashMap<>()); }
    public HashSet(int capacity) { super(new HashMap<>(capacity)); }
    HashSet(Map<E, Object> map) { super(map); }

    public HashSet(Collection<? extends E> elements) {
        this(Math.max((int) (elements.size() / 0.75f) + 1, 16));
        addAll(elements);
    }

    public Object clone() { return new HashSet<E>(this); }
}

public class LinkedHashSet<E> extends HashSet<E> {
    public LinkedHashSet() { super(new LinkedHashMap<E, Object>()); }

    public LinkedHashSet(Collection<? extends E> elements) {
        this();
        addAll(elements);
    }
}

public interface SortedSet<E> extends Set<E> {
    NavigableMap<E, Object> $map();

    default E first() { return $map().firstKey(); }
    default E last() { return $map().lastKey(); }
    default SortedSet<E> headSet(E end) { return $map().headMap(end, false).navigableKeySet(); }
    default SortedSet<E> tailSet(E start) { return $map().tailMap(start, true).navigableKeySet(); }
    default SortedSet<E> subSet(E start, E end) { return tailSet(start).headSet(end); }
}

public interface NavigableSet<E> extends SortedSet<E> {
    default E lower(E element) { return $map().lowerKey(element); }
    default E floor(E element) { return $map().floorKey(element); }
    default E ceiling(E element) { return $map().ceilingKey(element); }
    default E higher(E element) { return $map().higherKey(element); }
    default E pollFirst() { return $map().$key($map().pollFirstEntry()); }
    default E pollLast() { return $map().$key($map().pollLastEntry()); }
    default NavigableSet<E> headSet(E end, boolean withEnd) { return $map().headMap(end, withEnd).navigableKeySet(); }
    default NavigableSet<E> tailSet(E start, boolean withStart) { return $map().tailMap(start, withStart).navigableKeySet(); }
    default NavigableSet<E> subSet(E start, boolean withStart, E end, boolean withEnd) { return tailSet(start, withStart).headSet(end, withEnd); }
    default NavigableSet<E> descendingSet() { return $map().descendingKeySet(); }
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

    public NavigableMap<E, Object> $map() { return (NavigableMap<E, Object>) map; }
}
