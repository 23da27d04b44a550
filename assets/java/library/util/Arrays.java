package java.util;

public final class Arrays {
    private Arrays() {}

    static native void $fill(Object array, int from, int to, Object value);
    static native void $fill(Object array, int from, int to, $primitive value);
    static native void $sort(Object primitives, int from, int to);

    public static native <T> T[] copyOf(T[] values, int length);
    public static native $primitive[] copyOf($primitive[] values, int length);
    public static <T> T[] copyOfRange(T[] values, int from, int to) { return (T[]) shifted(values, from, copyOf(values, count(from, to))); }
    public static $primitive[] copyOfRange($primitive[] values, int from, int to) { return ($primitive[]) shifted(values, from, copyOf(values, count(from, to))); }
    public static void fill(Object[] values, Object value) { $fill(values, 0, values.length, value); }
    public static void fill($primitive[] values, $primitive value) { $fill(values, 0, values.length, value); }
    public static void fill(Object[] values, int from, int to, Object value) { $fill(values, from, to, value); }
    public static void fill($primitive[] values, int from, int to, $primitive value) { $fill(values, from, to, value); }
    public static void sort($primitive[] values) { $sort(values, 0, values.length); }
    public static void sort($primitive[] values, int from, int to) { $sort(values, from, to); }
    public static void sort(Object[] values) { sort(values, null); }
    public static void sort(Object[] values, int from, int to) { sort(values, from, to, null); }
    public static <T> void sort(T[] values, Comparator<? super T> order) { sort(values, 0, values.length, order); }
    public static int binarySearch(Object[] values, Object key) { return Collections.binarySearch(asList(values), key); }
    public static int binarySearch($primitive[] values, $primitive key) { return Collections.binarySearch(new View<>(values), key); }
    public static boolean equals(Object[] a, Object[] b) { return $equal(a, b, false); }
    public static boolean equals($primitive[] a, $primitive[] b) { return $equal(a, b, false); }
    public static boolean deepEquals(Object[] a, Object[] b) { return $equal(a, b, true); }
    public static int hashCode(Object[] values) { return $hash(values, 1, false); }
    public static int hashCode($primitive[] values) { return $hash(values, 1, false); }
    public static int deepHashCode(Object[] values) { return $hash(values, 1, true); }
    public static String toString(Object[] values) { return listed(values, false); }
    public static String toString($primitive[] values) { return listed(values, false); }
    public static String deepToString(Object[] values) { return listed(values, true); }
    public static <T> List<T> asList(T... values) { return new View<>(values); }

    public static void setAll(int[] values, IntUnaryOperator value) {
        for (int at = 0; at < values.length; at++) values[at] = value.applyAsInt(at);
    }

    private static int count(int from, int to) {
        if (from > to) throw new IllegalArgumentException(from + " > " + to);
        return to - from;
    }

    private static Object shifted(Object values, int from, Object copy) {
        int length = Class.$size(copy);
        int taken = Math.min(length, Class.$size(values) - from);
        System.arraycopy(values, from, copy, 0, taken);
        // What lies beyond the original's end is zero.
        System.arraycopy($blank(copy, length), 0, copy, taken, length - taken);
        return copy;
    }

    private static native Object $blank(Object model, int length);

    public static <T> void sort(T[] values, int from, int to, Comparator<? super T> order) {
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        if (from < 0 || to > values.length) throw new ArrayIndexOutOfBoundsException("Array index out of range: " + (from < 0 ? from : to));
        mergeSort(values, from, to, order);
    }

    // With the comparisons of the JDK, so that an order that never gives 0 has the same result too.
    private static <T> void insertionSort(T[] values, int from, int to, Comparator<? super T> order) {
        if (to - from < 2) return;
        boolean falls = Objects.$compare(values[from + 1], values[from], order) < 0;
        int sorted = from + 2;
        while (sorted < to && Objects.$compare(values[sorted], values[sorted - 1], order) < 0 == falls) sorted++;
        if (falls) Collections.reverse(asList(values).subList(from, sorted));
        for (; sorted < to; sorted++) {
            T next = values[sorted];
            int low = from;
            for (int high = sorted; low < high; ) {
                int middle = (low + high) / 2;
                if (Objects.$compare(next, values[middle], order) < 0) high = middle;
                else low = middle + 1;
            }
            System.arraycopy(values, low, values, low + 1, sorted - low);
            values[low] = next;
        }
    }

    // It keeps equal elements in their order.
    private static <T> void mergeSort(T[] values, int from, int to, Comparator<? super T> order) {
        if (to - from < 32) {
            insertionSort(values, from, to, order);
            return;
        }
        int middle = (from + to) / 2;
        mergeSort(values, from, middle, order);
        mergeSort(values, middle, to, order);
        T[] left = copyOfRange(values, from, middle);
        for (int taken = 0, right = middle, at = from; taken < left.length; at++) {
            boolean takesRight = right < to && Objects.$compare(values[right], left[taken], order) < 0;
            values[at] = takesRight ? values[right++] : left[taken++];
        }
    }

    private static boolean isArray(Object value) { return value != null && value.getClass().isArray(); }

    private static boolean areArraysAlike(Object a, Object b) {
        return isArray(a) && isArray(b) && (a.getClass() == b.getClass() || (a instanceof Object[] && b instanceof Object[]));
    }

    static boolean $equal(Object a, Object b, boolean deep) {
        if (a == null || b == null || Class.$size(a) != Class.$size(b)) return a == b;
        for (int at = 0; at < Class.$size(a); at++) {
            Object left = Class.$part(a, at);
            Object right = Class.$part(b, at);
            if (!(deep && areArraysAlike(left, right) ? $equal(left, right, true) : Objects.equals(left, right))) return false;
        }
        return true;
    }

    static int $hash(Object values, int hash, boolean deep) {
        if (values == null) return 0;
        for (int at = 0; at < Class.$size(values); at++) {
            Object value = Class.$part(values, at);
            hash = 31 * hash + (deep && isArray(value) ? $hash(value, 1, true) : Objects.hashCode(value));
        }
        return hash;
    }

    private static String listed(Object values, boolean deep) {
        if (values == null) return "null";
        StringJoiner parts = new StringJoiner(", ", "[", "]");
        for (int at = 0; at < Class.$size(values); at++) {
            Object value = Class.$part(values, at);
            parts.add(deep && isArray(value) ? listed(value, true) : "" + value);
        }
        return parts.toString();
    }

    private static class View<T> extends AbstractList<T> {
        private Object values;

        View(Object values) { this.values = Objects.requireNonNull(values); }

        public int size() { return Class.$size(values); }
        public T get(int at) { return values instanceof Object[] objects ? (T) objects[at] : (T) Class.$part(values, at); }

        public T set(int at, T value) {
            T old = get(at);
            ((Object[]) values)[at] = value;
            return old;
        }
    }
}

public final class Objects {
    private Objects() {}

    public static boolean equals(Object a, Object b) { return a == b || (a != null && a.equals(b)); }
    public static int hashCode(Object value) { return value == null ? 0 : value.hashCode(); }
    public static int hash(Object... values) { return Arrays.hashCode(values); }
    public static String toString(Object value) { return "" + value; }
    public static String toString(Object value, String ifNull) { return value == null ? ifNull : value.toString(); }
    public static boolean isNull(Object value) { return value == null; }
    public static boolean nonNull(Object value) { return value != null; }
    public static <T> T requireNonNull(T value) { return requireNonNull(value, null); }
    public static <T> T requireNonNullElse(T value, T other) { return value == null ? requireNonNull(other, "defaultObj") : value; }

    public static <T> T requireNonNull(T value, String message) {
        if (value == null) throw new NullPointerException(message);
        return value;
    }

    public static int checkIndex(int index, int length) {
        if (index < 0 || index >= length) throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
        return index;
    }

    // Without an order, by the natural one.
    static int $compare(Object a, Object b, Comparator<?> order) {
        return order == null ? ((Comparable<Object>) a).compareTo(b) : order.compare(a, b);
    }
}
