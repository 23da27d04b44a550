// Names that begin with `$` are for the library and the compiler alone.

public class Object {
    public native int hashCode();
    public boolean equals(Object other) { return this == other; }
    public String toString() { return getClass().getName() + "@" + Integer.toHexString(hashCode()); }
    public final Class<?> getClass() { return Class.$numbered(Class.$of(this)); }
    final native Object $copy();

    protected Object clone() throws CloneNotSupportedException {
        if (!(this instanceof Cloneable)) throw new CloneNotSupportedException(getClass().getName());
        return $copy();
    }
}

public interface Cloneable {}

public interface Comparable<T> {
    int compareTo(T other);
}

public interface Runnable {
    void run();
}

public interface AutoCloseable {
    void close() throws Exception;
}

public interface Iterable<T> {
    Iterator<T> iterator();

    default void forEach(Consumer<T> action) {
        for (T element : this) action.accept(element);
    }
}

public final class Class<T> {
    private static Class<?> latest;
    private int number;
    private Class<?> earlier;

    static native int $of(Object object);
    static native String $name(int number);
    static native String $simpleName(int number);
    // The fields of an object, or the elements of an array.
    static native int $size(Object object);
    static native Object $part(Object object, int index);
    static native String $fieldName(Object object, int index);

    static Class<?> $numbered(int number) {
        for (Class<?> known = latest; known != null; known = known.earlier) {
            if (known.number == number) return known;
        }
        Class<?> made = new Class<>();
        made.number = number;
        made.earlier = latest;
        return latest = made;
    }

    public String getName() { return $name(number); }
    public String getSimpleName() { return $simpleName(number); }
    public boolean isArray() { return getName().startsWith("["); }
    public String toString() { return "class " + getName(); }
}

public abstract class Enum<E> implements Comparable<E> {
    // The compiler sets these two by their places.
    private String name;
    private int ordinal;

    public final String name() { return name; }
    public final int ordinal() { return ordinal; }
    public final int compareTo(E other) { return ordinal - ((Enum<E>) other).ordinal; }
    public final int hashCode() { return ordinal; }
    public String toString() { return name; }

    static Object $find(Enum<?>[] constants, String name, String owner) {
        for (Enum<?> constant : constants) {
            if (name.equals(constant.name)) return constant;
        }
        throw new IllegalArgumentException("No enum constant " + owner + "." + name);
    }
}

public abstract class Record {
    public boolean equals(Object other) {
        return other != null && other.getClass() == getClass() && Arrays.$equal(this, other, false);
    }

    public int hashCode() { return Arrays.$hash(this, 0, false); }

    public String toString() {
        StringJoiner parts = new StringJoiner(", ", getClass().getSimpleName() + "[", "]");
        for (int at = 0; at < Class.$size(this); at++) {
            parts.add(Class.$fieldName(this, at) + "=" + Class.$part(this, at));
        }
        return parts.toString();
    }
}
