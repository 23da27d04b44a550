package java.util;

// A live view that refuses every call that could change it, also one that would not.
class $Unmodifiable<E> extends AbstractCollection<E> {
    Collection<E> inner;

    $Unmodifiable(Collection<E> inner) { this.inner = Objects.requireNonNull(inner); }

    static boolean $refuse() { throw new UnsupportedOperationException(); }

    public int size() { return inner.size(); }
    public boolean contains(Object wanted) { return inner.contains(wanted); }
    public Iterator<E> iterator() { return new $Onlooker<E>(inner.iterator()); }
    public void forEach(Consumer<E> action) { inner.forEach(action); }
    public boolean addAll(Collection<? extends E> others) { return $refuse(); }
    public boolean remove(Object unwanted) { return $refuse(); }
    public boolean $removeEach(Predicate<E> isUnwanted) { return $refuse(); }
}

class $Onlooker<E> implements ListIterator<E> {
    private Iterator<E> inner;

    $Onlooker(Iterator<E> inner) { this.inner = inner; }

    public boolean hasNext() { return inner.hasNext(); }
    public E next() { return inner.next(); }
    public boolean hasPrevious() { return ((ListIterator<E>) inner).hasPrevious(); }
    public E previous() { return ((ListIterator<E>) inner).previous(); }
    public int nextIndex() { return ((ListIterator<E>) inner).nextIndex(); }
    public int previousIndex() { return nextIndex() - 1; }
    public void remove() { $Unmodifiable.$refuse(); }
    public void set(E element) { $Unmodifiable.$refuse(); }
    public void add(E element) { $Unmodifiable.$refuse(); }
}

class $UnmodifiableList<E> extends $Unmodifiable<E> implements List<E> {
    List<E> list;

    $UnmodifiableList(List<E> list) {
        super(list);
        this.list = list;
    }

    public E get(int at) { return list.get(at); }
    public ListIterator<E> listIterator(int at) { return new $Onlooker<E>(list.listIterator(at)); }
    public List<E> subList(int from, int to) { return new $UnmodifiableList<E>(list.subList(from, to)); }
    public boolean equals(Object other) { return list.equals(other); }
    public int hashCode() { return list.hashCode(); }
    public boolean addAll(int at, Collection<? extends E> others) { return $refuse(); }
    public void replaceAll(UnaryOperator<E> change) { $refuse(); }
    public void sort(Comparator<? super E> order) { $refuse(); }
}

// Of `List.of`. It neither holds a null nor looks for one.
class $ConstantList<E> extends $UnmodifiableList<E> {
    $ConstantList(List<E> list) {
        super(list);
        for (E element : list) Objects.requireNonNull(element);
    }

    public boolean contains(Object wanted) { return indexOf(wanted) >= 0; }
    public int indexOf(Object wanted) { return list.indexOf(Objects.requireNonNull(wanted)); }
    public int lastIndexOf(Object wanted) { return list.lastIndexOf(Objects.requireNonNull(wanted)); }
    public List<E> subList(int from, int to) { return new $ConstantList<E>(list.subList(from, to)); }

    public E get(int at) {
        int size = size();
        if ((at >= 0 && at < size) || list instanceof $SubList) return list.get(at);
        if (size == 1 || size == 2) throw new IndexOutOfBoundsException("Index: " + at + " Size: " + size);
        return (E) list.toArray()[at];
    }
}

class $UnmodifiableSet<E> extends $Unmodifiable<E> implements Set<E> {
    $UnmodifiableSet(Set<E> set) { super(set); }

    public boolean equals(Object other) { return inner.equals(other); }
    public int hashCode() { return inner.hashCode(); }
}

// Of `Set.of`. The JDK gives it another order in each run, and we keep the one given.
class $ConstantSet<E> extends $UnmodifiableSet<E> {
    $ConstantSet(Set<E> set) {
        super(set);
        for (E element : set) Objects.requireNonNull(element);
    }

    public boolean contains(Object wanted) { return inner.contains(Objects.requireNonNull(wanted)); }
}

class $UnmodifiableMap<K, V> extends $Store<K, V> {
    Map<K, V> inner;

    $UnmodifiableMap(Map<K, V> inner) { this.inner = Objects.requireNonNull(inner); }

    private V refuse() { throw new UnsupportedOperationException(); }

    public int size() { return inner.size(); }
    public Map.Entry<K, V> $find(Object key) { return inner.$find(key); }
    public void forEach(BiConsumer<K, V> action) { inner.forEach(action); }
    public Set<K> keySet() { return new $UnmodifiableSet<K>(inner.keySet()); }
    public Collection<V> values() { return new $Unmodifiable<V>(inner.values()); }
    public Set<Map.Entry<K, V>> entrySet() { return new $UnmodifiableSet<Map.Entry<K, V>>(new $Entries<K, V>(this)); }
    public V remove(Object key) { return refuse(); }
    public boolean remove(Object key, Object value) { return $Unmodifiable.$refuse(); }
    public V replace(K key, V value) { return refuse(); }
    public boolean replace(K key, V old, V value) { return $Unmodifiable.$refuse(); }
    public V putIfAbsent(K key, V value) { return refuse(); }
    public V computeIfPresent(K key, BiFunction<K, V, V> change) { return refuse(); }
    public V merge(K key, V value, BiFunction<V, V, V> join) { return refuse(); }
    public V $compute(K key, BiFunction<K, V, V> change, boolean removes) { return refuse(); }
    public void putAll(Map<? extends K, ? extends V> other) { refuse(); }
    public void replaceAll(BiFunction<K, V, V> change) { refuse(); }
    public void clear() { refuse(); }

    Iterator<Map.Entry<K, V>> $entries() {
        Iterator<Map.Entry<K, V>> entries = inner.entrySet().iterator();
        return new Iterator<Map.Entry<K, V>>() {
            public boolean hasNext() { return entries.hasNext(); }
            public Map.Entry<K, V> next() { return new AbstractMap.SimpleImmutableEntry<K, V>(entries.next()); }
        };
    }
}

// Of `Map.of`, and in the order given.
class $ConstantMap<K, V> extends $UnmodifiableMap<K, V> {
    $ConstantMap(Map<K, V> map) {
        super(map);
        for (Map.Entry<K, V> entry : map.entrySet()) Map.entry(entry.getKey(), entry.getValue());
    }

    static <K, V> Map<K, V> $of(Object... keysAndValues) {
        Map<K, V> map = new LinkedHashMap<>();
        for (int at = 0; at < keysAndValues.length; at += 2) {
            Map.Entry<K, V> entry = Map.entry((K) keysAndValues[at], (V) keysAndValues[at + 1]);
            if (map.put(entry.getKey(), entry.getValue()) != null) throw new IllegalArgumentException("duplicate key: " + entry.getKey());
        }
        return new $ConstantMap<K, V>(map);
    }

    public Map.Entry<K, V> $find(Object key) { return inner.$find(Objects.requireNonNull(key)); }
    public boolean containsValue(Object value) { return inner.containsValue(Objects.requireNonNull(value)); }
}

// Of `nCopies`, `singletonList` and `emptyList`. Only a call that would change it fails.
class $Copies<E> extends AbstractList<E> {
    private int count;
    private E element;

    $Copies(int count, E element) {
        if (count < 0) throw new IllegalArgumentException("List length = " + count);
        this.count = count;
        this.element = element;
    }

    public int size() { return count; }

    public E get(int at) {
        if (at < 0 || at >= count) throw new IndexOutOfBoundsException("Index: " + at + ", Size: " + count);
        return element;
    }
}
