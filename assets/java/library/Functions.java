package java.util.function;

public interface Supplier<T> { T get(); }
public interface BooleanSupplier { boolean getAsBoolean(); }
public interface IntSupplier { int getAsInt(); }
public interface Consumer<T> { void accept(T value); }
public interface IntConsumer { void accept(int value); }
public interface BiConsumer<T, U> { void accept(T first, U second); }
public interface BiFunction<T, U, R> { R apply(T first, U second); }
public interface BinaryOperator<T> extends BiFunction<T, T, T> {}
public interface UnaryOperator<T> extends Function<T, T> {}
public interface BiPredicate<T, U> { boolean test(T first, U second); }
public interface IntPredicate { boolean test(int value); }
public interface IntFunction<R> { R apply(int value); }
public interface IntUnaryOperator { int applyAsInt(int value); }
public interface IntBinaryOperator { int applyAsInt(int first, int second); }
public interface DoubleUnaryOperator { double applyAsDouble(double value); }
public interface DoubleBinaryOperator { double applyAsDouble(double first, double second); }
public interface ToIntFunction<T> { int applyAsInt(T value); }
public interface ToLongFunction<T> { long applyAsLong(T value); }
public interface ToDoubleFunction<T> { double applyAsDouble(T value); }

public interface Function<T, R> {
    R apply(T value);

    static <T> Function<T, T> identity() { return value -> value; }
    default <V> Function<T, V> andThen(Function<R, V> after) { return value -> after.apply(apply(value)); }
    default <V> Function<V, R> compose(Function<V, T> before) { return value -> apply(before.apply(value)); }
}

public interface Predicate<T> {
    boolean test(T value);

    default Predicate<T> negate() { return value -> !test(value); }
    default Predicate<T> and(Predicate<T> other) { return value -> test(value) && other.test(value); }
    default Predicate<T> or(Predicate<T> other) { return value -> test(value) || other.test(value); }
}
