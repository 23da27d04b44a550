package java.util;

public final class Collections {
    private Collections() {}

    public static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }
    public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }
    public static <T extends Comparable<? super T>> T max(Collection<T> elements) { return max(elements, null); }
    public static <T extends Comparable<? super T>> T min(Collection<T> elements) { return min(elements, null); }
    public static <T> T min(Collection<T> elements, Comparator<? super T> order) { return extreme(elements, order, -1); }
    public static <T> T max(Collection<T> elements, Comparator<? super T> order) { return extreme(elements, order, 1); }
    public static <T> Comparator<T> reverseOrder() { return Comparator.reverseOrder(); }
    public static <T> Comparator<T> reverseOrder(Comparator<T> order) { return (a, b) -> Objects.$compare(b, a, order); }
    public static <T> int binarySearch(List<T> list, T key) { return binarySearch(list, key, null); }
    public static void swap(List<?> list, int a, int b) { list.set(a, list.set(b, list.get(a))); }
    public static void shuffle(List<?> list) { shuffle(list, new Random()); }
    public static <T> List<T> emptyList() { return nCopies(0, null); }
    public static <T> List<T> nCopies(int count, T element) { return new $Copies<T>(count, element); }
    public static <T> Set<T> emptySet() { return new $Keys<T, Object>(emptyMap()); }
    public static <T> List<T> unmodifiableList(List<? extends T> list) { return new $UnmodifiableList<T>(list); }
    public static <T> Set<T> unmodifiableSet(Set<? extends T> set) { return new $UnmodifiableSet<T>(set); }
    public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> elements) { return new $Unmodifiable<T>(elements); }
    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) { return new $UnmodifiableMap<K, V>(map); }

    public static <T> List<T> singletonList(T element) {
        return new $Copies<T>(1, element) {
            public void sort(Comparator<? super T> order) {}
            public boolean removeIf(Predicate<T> isUnwanted) { throw new UnsupportedOperationException(); }
        };
    }

    public static <T> Set<T> singleton(T element) {
        return new AbstractSet<T>() {
            public int size() { return 1; }
            public Iterator<T> iterator() { return nCopies(1, element).iterator(); }
            public boolean removeIf(Predicate<T> isUnwanted) { throw new UnsupportedOperationException(); }
        };
    }

    public static <K, V> Map<K, V> emptyMap() {
        return new AbstractMap<K, V>() {
            public Set<Map.Entry<K, V>> entrySet() { return new HashMap<K, V>().entrySet(); }
        };
    }

    public static <T> boolean addAll(Collection<T> target, T... elements) {
        boolean changed = false;
        for (T element : elements) changed |= target.add(element);
        return changed;
    }

    public static <T> void fill(List<T> list, T value) {
        for (int at = 0; at < list.size(); at++) list.set(at, value);
    }

    // A set is the one that is asked, or else the larger of the two.
    public static boolean disjoint(Collection<?> a, Collection<?> b) {
        boolean asksFirst = a instanceof Set || (!(b instanceof Set) && a.size() > b.size());
        for (Object element : asksFirst ? b : a) {
            if ((asksFirst ? a : b).contains(element)) return false;
        }
        return true;
    }

    private static <T> T extreme(Collection<T> elements, Comparator<? super T> order, int sign) {
        Iterator<T> rest = elements.iterator();
        T best = rest.next();
        while (rest.hasNext()) {
            T next = rest.next();
            if (Integer.signum(Objects.$compare(next, best, order)) == sign) best = next;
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
        int shift = old.length == 0 ? 0 : Math.floorMod(distance, old.length);
        for (int at = 0; shift != 0 && at < old.length; at++) list.set((at + shift) % old.length, old[at]);
    }

    public static int frequency(Collection<?> elements, Object wanted) {
        int count = 0;
        for (Object element : elements) {
            if (Objects.equals(wanted, element)) count++;
        }
        return count;
    }
}
