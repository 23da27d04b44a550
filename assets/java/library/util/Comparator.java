package java.util;

public interface Comparator<T> {
    int compare(T a, T b);

    static <T> Comparator<T> naturalOrder() { return (a, b) -> Objects.$compare(a, b, null); }
    static <T> Comparator<T> reverseOrder() { return (a, b) -> Objects.$compare(b, a, null); }
    static <T, U extends Comparable<? super U>> Comparator<T> comparing(Function<T, U> key) { return comparing(key, null); }
    static <T, U> Comparator<T> comparing(Function<T, U> key, Comparator<U> order) { return (a, b) -> Objects.$compare(key.apply(a), key.apply(b), order); }
    static <T> Comparator<T> comparingInt(ToIntFunction<T> key) { return (a, b) -> Integer.compare(key.applyAsInt(a), key.applyAsInt(b)); }
    static <T> Comparator<T> comparingLong(ToLongFunction<T> key) { return (a, b) -> Long.compare(key.applyAsLong(a), key.applyAsLong(b)); }
    static <T> Comparator<T> comparingDouble(ToDoubleFunction<T> key) { return (a, b) -> Double.compare(key.applyAsDouble(a), key.applyAsDouble(b)); }
    static <T> Comparator<T> nullsFirst(Comparator<T> order) { return (a, b) -> a == null || b == null ? Boolean.compare(a != null, b != null) : order.compare(a, b); }
    static <T> Comparator<T> nullsLast(Comparator<T> order) { return (a, b) -> a == null || b == null ? Boolean.compare(a == null, b == null) : order.compare(a, b); }

    default Comparator<T> reversed() { return (a, b) -> compare(b, a); }
    default <U extends Comparable<? super U>> Comparator<T> thenComparing(Function<T, U> key) { return thenComparing(comparing(key)); }
    default <U> Comparator<T> thenComparing(Function<T, U> key, Comparator<U> order) { return thenComparing(comparing(key, order)); }
    default Comparator<T> thenComparingInt(ToIntFunction<T> key) { return thenComparing(comparingInt(key)); }
    default Comparator<T> thenComparingDouble(ToDoubleFunction<T> key) { return thenComparing(comparingDouble(key)); }

    default Comparator<T> thenComparing(Comparator<T> next) {
        return (a, b) -> {
            int order = compare(a, b);
            return order != 0 ? order : next.compare(a, b);
        };
    }
}
