package java.util;

public final class Collections {
    public static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }
    public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }
    public static <T extends Comparable<? super T>> T max(Collection<T> elements) { return max(elements, null); }
    public static <T extends Comparable<? super T>> T min(Collection<T> elements) { return min(elements, null); }
    public static <T> T min(Collection<T> elements, Comparator<? super T> order) { return max(elements, reverseOrder(order)); }
    public static <T> Comparator<T> reverseOrder() { return Comparator.reverseOrder(); }
    public static <T> Comparator<T> reverseOrder(Comparator<T> order) { return (a, b) -> Objects.$compare(b, a, order); }
    public static <T> int binarySearch(List<T> list, T key) { return binarySearch(list, key, null); }
    public static <T> boolean addAll(Collection<T> target, T... elements) { return target.addAll(Arrays.asList(elements)); }
    public static <T> void fill(List<T> list, T value) { list.replaceAll(old -> value); }
    public static void swap(List<?> list, int a, int b) { list.set(a, list.set(b, list.get(a))); }
    public static void shuffle(List<?> list) { shuffle(list, new Random()); }
    public static boolean disjoint(Collection<?> a, Collection<?> b) { return !new ArrayList<>(a).removeAll(b); }
    public static <T> List<T> emptyList() { return List.of(); }
    public static <T> Set<T> emptySet() { return Set.of(); }
    public static <K, V> Map<K, V> emptyMap() { return Map.of(); }
    public static <T> List<T> singletonList(T element) { return nCopies(1, element); }
    public static <T> Set<T> singleton(T element) { return Set.copyOf(singletonList(element)); }

    public static <T> T max(Collection<T> elements, Comparator<? super T> order) {
        Iterator<T> rest = elements.iterator();
        T best = rest.next();
        while (rest.hasNext()) {
            T next = rest.next();
            if (Objects.$compare(next, best, order) > 0) best = next;
        }
        return best;
    }

    public static <T> int binarySearch(List<T> list, T key, Comparator<? super T> order) {
        int low = 0;
        for (int high = list.size() - 1; low <= high; ) {
            int middle = (low + high) / 2;
            int comparison = Objects.$compare(list.get(middle), key, order);
            if (comparison == 0) return middle;
            if (comparison < 0) low = middle + 1;
            else high = middle - 1;
        }
        return -low - 1;
    }

    public static void reverse(List<?> list) {
        for (int at = 0; at < list.size() / 2; at++) swap(list, at, list.size() - 1 - at);
    }

    public static void shuffle(List<?> list, Random random) {
        for (int count = list.size(); count > 1; count--) swap(list, count - 1, random.nextInt(count));
    }

    public static void rotate(List<?> list, int distance) {
        Object[] old = list.toArray();
        for (int at = 0; at < old.length; at++) list.set(Math.floorMod(at + distance, old.length), old[at]);
    }

    public static int frequency(Collection<?> elements, Object wanted) {
        int count = 0;
        for (Object element : elements) {
            if (Objects.equals(wanted, element)) count++;
        }
        return count;
    }

    public static <T> List<T> nCopies(int count, T element) {
        return new AbstractList<T>() {
            public int size() { return count; }
            public T get(int at) { return element; }
        };
    }

    public static <T> List<T> unmodifiableList(List<? extends T> list) {
        return new AbstractList<T>() {
            public int size() { return list.size(); }
            public T get(int at) { return list.get(at); }
        };
    }

    public static <T> Set<T> unmodifiableSet(Set<? extends T> set) {
        return new AbstractSet<T>() {
            public int size() { return set.size(); }
            public boolean contains(Object wanted) { return set.contains(wanted); }
            public Iterator<T> iterator() { return List.copyOf(set).iterator(); }
        };
    }

    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) {
        return new AbstractMap<K, V>() {
            public int size() { return map.size(); }
            public V put(K key, V value) { throw new UnsupportedOperationException(); }
            public V remove(Object key) { throw new UnsupportedOperationException(); }
            public Map.Entry<K, V> $find(Object key) { return map.$find(key); }
            public Iterator<Map.Entry<K, V>> $entries() { return List.copyOf(map.entrySet()).iterator(); }
        };
    }

    static <K, V> Map<K, V> $mapOf(Object... keysAndValues) {
        Map<K, V> map = new LinkedHashMap<>();
        for (int at = 0; at < keysAndValues.length; at += 2) map.put((K) keysAndValues[at], (V) keysAndValues[at + 1]);
        return unmodifiableMap(map);
    }
}
