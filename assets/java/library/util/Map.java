package java.util;

public interface Map<K, V> {
    int size();
    V put(K key, V value);
    V remove(Object key);
    // Null if there is none.
    Entry<K, V> $find(Object key);
    Iterator<Entry<K, V>> $entries();

    static <K, V> Entry<K, V> entry(K key, V value) { return new AbstractMap.SimpleEntry<>(key, value); }
    static <K, V> Map<K, V> of() { return Collections.$mapOf(); }
    static <K, V> Map<K, V> of(K a, V one) { return Collections.$mapOf(a, one); }
    static <K, V> Map<K, V> of(K a, V one, K b, V two) { return Collections.$mapOf(a, one, b, two); }
    static <K, V> Map<K, V> of(K a, V one, K b, V two, K c, V three) { return Collections.$mapOf(a, one, b, two, c, three); }
    static <K, V> Map<K, V> of(K a, V one, K b, V two, K c, V three, K d, V four) { return Collections.$mapOf(a, one, b, two, c, three, d, four); }
    static <K, V> Map<K, V> of(K a, V one, K b, V two, K c, V three, K d, V four, K e, V five) { return Collections.$mapOf(a, one, b, two, c, three, d, four, e, five); }

    default boolean isEmpty() { return size() == 0; }
    default void clear() { entrySet().clear(); }
    default V get(Object key) { return getOrDefault(key, null); }
    default boolean containsKey(Object key) { return $find(key) != null; }
    default boolean containsValue(Object value) { return values().contains(value); }
    default void putAll(Map<? extends K, ? extends V> other) { other.forEach((key, value) -> put(key, value)); }
    default V putIfAbsent(K key, V value) { return get(key) == null ? put(key, value) : get(key); }
    default V replace(K key, V value) { return containsKey(key) ? put(key, value) : null; }
    default boolean remove(Object key, Object value) { return entrySet().remove(entry(key, value)); }
    default V computeIfAbsent(K key, Function<K, V> make) { return compute(key, (same, old) -> old == null ? make.apply(key) : old); }
    default V computeIfPresent(K key, BiFunction<K, V, V> change) { return get(key) == null ? null : compute(key, change); }
    default V merge(K key, V value, BiFunction<V, V, V> join) { return compute(key, (same, old) -> old == null ? value : join.apply(old, value)); }
    default Set<Entry<K, V>> entrySet() { return new $Projection<Entry<K, V>, K, V>(this, entry -> entry); }
    default Set<K> keySet() { return new $Keys<K, V>(this); }
    default Collection<V> values() { return new $Projection<V, K, V>(this, entry -> entry.getValue()); }

    default V getOrDefault(Object key, V otherwise) {
        Entry<K, V> entry = $find(key);
        return entry == null ? otherwise : entry.getValue();
    }

    default V compute(K key, BiFunction<K, V, V> change) {
        V value = change.apply(key, get(key));
        if (value == null) remove(key);
        else put(key, value);
        return value;
    }

    default void forEach(BiConsumer<K, V> action) {
        for (Entry<K, V> entry : entrySet()) action.accept(entry.getKey(), entry.getValue());
    }

    default void replaceAll(BiFunction<K, V, V> change) {
        for (Entry<K, V> entry : entrySet()) entry.setValue(change.apply(entry.getKey(), entry.getValue()));
    }

    public interface Entry<K, V> {
        K getKey();
        V getValue();
        V setValue(V value);

        static <K, V> Comparator<Entry<K, V>> comparingByKey() { return (a, b) -> Objects.$compare(a.getKey(), b.getKey(), null); }
        static <K, V> Comparator<Entry<K, V>> comparingByValue() { return comparingByValue(null); }
        static <K, V> Comparator<Entry<K, V>> comparingByValue(Comparator<V> order) { return (a, b) -> Objects.$compare(a.getValue(), b.getValue(), order); }
    }
}

public abstract class AbstractMap<K, V> implements Map<K, V> {
    public int hashCode() { return entrySet().hashCode(); }

    public String toString() {
        String listed = entrySet().toString();
        return "{" + listed.substring(1, listed.length() - 1) + "}";
    }

    public boolean equals(Object other) {
        if (!(other instanceof Map<?, ?> map) || map.size() != size()) return false;
        for (Map.Entry<K, V> entry : entrySet()) {
            if (!entry.equals(map.$find(entry.getKey()))) return false;
        }
        return true;
    }

    public static class SimpleEntry<K, V> implements Map.Entry<K, V> {
        K key;
        V value;

        public SimpleEntry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        public K getKey() { return key; }
        public V getValue() { return value; }
        public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
        public String toString() { return key + "=" + value; }

        public V setValue(V changed) {
            V old = value;
            value = changed;
            return old;
        }

        public boolean equals(Object other) {
            return other instanceof Map.Entry<?, ?> entry && Objects.equals(key, entry.getKey()) && Objects.equals(value, entry.getValue());
        }
    }
}

// One part of each entry of a map.
class $Projection<E, K, V> extends AbstractSet<E> {
    Map<K, V> map;
    private Function<Map.Entry<K, V>, E> part;

    $Projection(Map<K, V> map, Function<Map.Entry<K, V>, E> part) {
        this.map = map;
        this.part = part;
    }

    public int size() { return map.size(); }

    public Iterator<E> iterator() {
        Iterator<Map.Entry<K, V>> entries = map.$entries();
        return new Iterator<E>() {
            public boolean hasNext() { return entries.hasNext(); }
            public E next() { return part.apply(entries.next()); }
            public void remove() { entries.remove(); }
        };
    }
}

class $Keys<K, V> extends $Projection<K, K, V> {
    $Keys(Map<K, V> map) { super(map, entry -> entry.getKey()); }

    public boolean contains(Object key) { return map.containsKey(key); }

    public boolean remove(Object key) {
        int before = size();
        map.remove(key);
        return size() != before;
    }
}
