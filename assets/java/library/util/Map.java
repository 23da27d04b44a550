package java.util;

public interface Map<K, V> {
    int size();
    V put(K key, V value);
    V remove(Object key);
    void clear();
    Set<Entry<K, V>> entrySet();

    static <K, V> Map<K, V> of() { return $ConstantMap.$of(); }
    static <K, V> Map<K, V> of(K k1, V v1) { return $ConstantMap.$of(k1, v1); }
    static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2) { return $ConstantMap.$of(k1, v1, k2, v2); }
    static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3) { return $ConstantMap.$of(k1, v1, k2, v2, k3, v3); }
    static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4) { return $ConstantMap.$of(k1, v1, k2, v2, k3, v3, k4, v4); }
    static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5) { return $ConstantMap.$of(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5); }
    static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6) { return $ConstantMap.$of(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6); }
    static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7) { return $ConstantMap.$of(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7); }
    static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7, K k8, V v8) { return $ConstantMap.$of(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8); }
    static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7, K k8, V v8, K k9, V v9) { return $ConstantMap.$of(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8, k9, v9); }
    static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7, K k8, V v8, K k9, V v9, K k10, V v10) { return $ConstantMap.$of(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8, k9, v9, k10, v10); }
    static <K, V> Map<K, V> copyOf(Map<? extends K, ? extends V> other) { return new $ConstantMap<K, V>(new LinkedHashMap<K, V>(other)); }
    static <K, V> Entry<K, V> entry(K key, V value) { return new AbstractMap.SimpleImmutableEntry<K, V>(Objects.requireNonNull(key), Objects.requireNonNull(value)); }

    static <K, V> Map<K, V> ofEntries(Entry<K, V>... entries) {
        ArrayList<Object> keysAndValues = new ArrayList<>();
        for (Entry<K, V> entry : entries) {
            keysAndValues.add(entry.getKey());
            keysAndValues.add(entry.getValue());
        }
        return $ConstantMap.$of(keysAndValues.toArray());
    }

    default boolean isEmpty() { return size() == 0; }
    default boolean containsKey(Object key) { return $find(key) != null; }
    default boolean containsValue(Object value) { return new $Values<K, V>(this).contains(value); }
    default V replace(K key, V value) { return containsKey(key) ? put(key, value) : null; }
    default boolean remove(Object key, Object value) { return $holds(key, value) && entrySet().remove($find(key)); }
    default Set<K> keySet() { return new $Keys<K, V>(this); }
    default Collection<V> values() { return new $Values<K, V>(this); }

    // Null if there is none.
    default Entry<K, V> $find(Object key) {
        for (Entry<K, V> entry : entrySet()) {
            if (Objects.equals(key, entry.getKey())) return entry;
        }
        return null;
    }

    default boolean $holds(Object key, Object value) {
        Entry<K, V> entry = $find(key);
        return entry != null && Objects.equals(value, entry.getValue());
    }

    // It counts the entries that have come and gone.
    default int $changes() { return 0; }

    default V get(Object key) {
        Entry<K, V> entry = $find(key);
        return entry == null ? null : entry.getValue();
    }

    default V getOrDefault(Object key, V otherwise) { return containsKey(key) ? get(key) : otherwise; }

    default V putIfAbsent(K key, V value) {
        V old = get(key);
        return old == null ? put(key, value) : old;
    }

    default boolean replace(K key, V old, V value) {
        if (!$holds(key, old)) return false;
        put(key, value);
        return true;
    }

    default void putAll(Map<? extends K, ? extends V> other) {
        for (Entry<K, V> entry : other.entrySet()) put(entry.getKey(), entry.getValue());
    }

    default V compute(K key, BiFunction<K, V, V> change) { return $compute(key, change, true); }
    default V computeIfPresent(K key, BiFunction<K, V, V> change) { return get(key) == null ? null : $compute(key, change, true); }
    default V computeIfAbsent(K key, Function<K, V> make) { return $compute(key, (same, old) -> old == null ? make.apply(key) : old, false); }

    default V merge(K key, V value, BiFunction<V, V, V> join) {
        Objects.requireNonNull(value);
        return $compute(key, (same, old) -> old == null ? value : join.apply(old, value), true);
    }

    // `removes` says whether a null takes the key out.
    default V $compute(K key, BiFunction<K, V, V> change, boolean removes) {
        V value = $apply(change, key, get(key));
        if (value != null) put(key, value);
        else if (removes) remove(key);
        return value;
    }

    default V $apply(BiFunction<K, V, V> change, K key, V old) {
        int known = $changes();
        V value = change.apply(key, old);
        if (known != $changes()) throw new ConcurrentModificationException();
        return value;
    }

    default void forEach(BiConsumer<K, V> action) { $visit(entry -> action.accept(entry.getKey(), entry.getValue())); }
    default void replaceAll(BiFunction<K, V, V> change) { $visit(entry -> entry.setValue(change.apply(entry.getKey(), entry.getValue()))); }

    default void $visit(Consumer<Entry<K, V>> action) {
        for (Entry<K, V> entry : entrySet()) action.accept(entry);
    }

    public interface Entry<K, V> {
        K getKey();
        V getValue();
        V setValue(V value);

        static <K, V> Comparator<Entry<K, V>> comparingByKey() { return comparingByKey(null); }
        static <K, V> Comparator<Entry<K, V>> comparingByKey(Comparator<K> order) { return (a, b) -> Objects.$compare(a.getKey(), b.getKey(), order); }
        static <K, V> Comparator<Entry<K, V>> comparingByValue() { return comparingByValue(null); }
        static <K, V> Comparator<Entry<K, V>> comparingByValue(Comparator<V> order) { return (a, b) -> Objects.$compare(a.getValue(), b.getValue(), order); }
    }
}

public abstract class AbstractMap<K, V> implements Map<K, V> {
    public int size() { return entrySet().size(); }
    public V put(K key, V value) { throw new UnsupportedOperationException(); }
    public void clear() { entrySet().clear(); }
    public int hashCode() { return entrySet().hashCode(); }

    public V remove(Object key) {
        V old = get(key);
        keySet().$removeEach(other -> Objects.equals(key, other));
        return old;
    }

    public String toString() {
        StringJoiner parts = new StringJoiner(", ", "{", "}");
        for (Map.Entry<K, V> entry : entrySet()) parts.add(shown(entry.getKey()) + "=" + shown(entry.getValue()));
        return parts.toString();
    }

    private String shown(Object part) { return part == this ? "(this Map)" : "" + part; }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof Map<?, ?> map) || map.size() != size()) return false;
        try {
            for (Map.Entry<K, V> entry : entrySet()) {
                Object value = map.get(entry.getKey());
                if (!Objects.equals(entry.getValue(), value) || (value == null && !map.containsKey(entry.getKey()))) return false;
            }
        } catch (ClassCastException | NullPointerException incomparable) {
            return false;
        }
        return true;
    }

    public static class SimpleEntry<K, V> extends $Pair<K, V> {
        public SimpleEntry(K key, V value) { super(key, value); }
        public SimpleEntry(Map.Entry<K, V> other) { super(other.getKey(), other.getValue()); }
    }

    public static class SimpleImmutableEntry<K, V> extends $Pair<K, V> {
        public SimpleImmutableEntry(K key, V value) { super(key, value); }
        public SimpleImmutableEntry(Map.Entry<K, V> other) { super(other.getKey(), other.getValue()); }

        public V setValue(V changed) { throw new UnsupportedOperationException(); }
    }
}

class $Pair<K, V> implements Map.Entry<K, V> {
    K $key;
    V $value;

    $Pair(K key, V value) {
        $key = key;
        $value = value;
    }

    public K getKey() { return $key; }
    public V getValue() { return $value; }
    public int hashCode() { return Objects.hashCode($key) ^ Objects.hashCode($value); }
    public String toString() { return $key + "=" + $value; }

    public V setValue(V changed) {
        V old = $value;
        $value = changed;
        return old;
    }

    public boolean equals(Object other) {
        return other instanceof Map.Entry<?, ?> entry && Objects.equals($key, entry.getKey()) && Objects.equals($value, entry.getValue());
    }
}

// A map of the library, whose views are made of its iterator.
abstract class $Store<K, V> extends AbstractMap<K, V> {
    abstract Iterator<Map.Entry<K, V>> $entries();

    public Set<Map.Entry<K, V>> entrySet() { return new $Entries<K, V>(this); }
}

class $Entries<K, V> extends AbstractSet<Map.Entry<K, V>> {
    private $Store<K, V> map;

    $Entries($Store<K, V> map) { this.map = map; }

    public int size() { return map.size(); }
    public void clear() { map.clear(); }
    public Iterator<Map.Entry<K, V>> iterator() { return map.$entries(); }
    public boolean contains(Object wanted) { return wanted instanceof Map.Entry<?, ?> entry && map.$holds(entry.getKey(), entry.getValue()); }

    public void forEach(Consumer<Map.Entry<K, V>> action) { $Parts.$each(map, action); }

    public boolean remove(Object unwanted) {
        if (!contains(unwanted)) return false;
        map.remove(((Map.Entry<?, ?>) unwanted).getKey());
        return true;
    }
}

// Goes through the keys or the values of a map.
class $Parts<E> implements Iterator<E> {
    private Iterator<Map.Entry<Object, Object>> entries;
    private boolean areKeys;

    $Parts(Map<?, ?> map, boolean areKeys) {
        entries = map.entrySet().iterator();
        this.areKeys = areKeys;
    }

    // The views of a hash map go through it as its own `forEach` does.
    static <K, V> void $each(Map<K, V> map, Consumer<Map.Entry<K, V>> action) {
        if (map instanceof HashMap) map.$visit(action);
        else for (Map.Entry<K, V> entry : map.entrySet()) action.accept(entry);
    }

    public boolean hasNext() { return entries.hasNext(); }
    public E next() { return (E) (areKeys ? entries.next().getKey() : entries.next().getValue()); }
    public void remove() { entries.remove(); }
}

class $Values<K, V> extends AbstractCollection<V> {
    private Map<K, V> map;

    $Values(Map<K, V> map) { this.map = map; }

    public int size() { return map.size(); }
    public void clear() { map.clear(); }
    public Iterator<V> iterator() { return new $Parts<V>(map, false); }
    public void forEach(Consumer<V> action) { $Parts.$each(map, entry -> action.accept(entry.getValue())); }
}

class $Keys<K, V> extends AbstractSet<K> {
    Map<K, V> map;

    $Keys(Map<K, V> map) { this.map = map; }

    public int size() { return map.size(); }
    public void clear() { map.clear(); }
    public boolean contains(Object key) { return map.containsKey(key); }
    public Iterator<K> iterator() { return new $Parts<K>(map, true); }
    public void forEach(Consumer<K> action) { $Parts.$each(map, entry -> action.accept(entry.getKey())); }

    public boolean remove(Object key) {
        int before = size();
        map.remove(key);
        return size() != before;
    }
}
