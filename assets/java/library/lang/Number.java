// The wrappers have no fields: `this` is the boxed value itself.

public abstract class Number {
    public abstract int intValue();
    public abstract long longValue();
    public abstract float floatValue();
    public abstract double doubleValue();
    public short shortValue() { return (short) intValue(); }
    public byte byteValue() { return (byte) intValue(); }

    static native int $compare(long a, long b);
    static native int $compare(double a, double b);
    static native long $parse(String text, int radix, long most);
}

public final class Byte extends Number implements Comparable<Byte> {
    public static final byte MIN_VALUE = -128;
    public static final byte MAX_VALUE = 127;

    public static Byte valueOf(byte value) { return value; }
    public static byte parseByte(String text) { return (byte) $parse(text, 10, MAX_VALUE); }
    public int intValue() { return this; }
    public long longValue() { return this; }
    public float floatValue() { return this; }
    public double doubleValue() { return this; }
    public int compareTo(Byte other) { return this - other; }
    public boolean equals(Object other) { return other instanceof Byte number && compareTo(number) == 0; }
    public int hashCode() { return this; }
    public String toString() { return "" + this; }
}

public final class Short extends Number implements Comparable<Short> {
    public static final short MIN_VALUE = -32768;
    public static final short MAX_VALUE = 32767;

    public static Short valueOf(short value) { return value; }
    public static short parseShort(String text) { return (short) $parse(text, 10, MAX_VALUE); }
    public int intValue() { return this; }
    public long longValue() { return this; }
    public float floatValue() { return this; }
    public double doubleValue() { return this; }
    public int compareTo(Short other) { return this - other; }
    public boolean equals(Object other) { return other instanceof Short number && compareTo(number) == 0; }
    public int hashCode() { return this; }
    public String toString() { return "" + this; }
}

public final class Integer extends Number implements Comparable<Integer> {
    public static final int MIN_VALUE = 0x80000000;
    public static final int MAX_VALUE = 0x7fffffff;
    public static final int SIZE = 32;
    public static final int BYTES = 4;

    public static Integer $new(int value) { return value; }
    public static Integer $new(String text) { return parseInt(text); }
    public static Integer valueOf(int value) { return value; }
    public static Integer valueOf(String text) { return parseInt(text); }
    public static Integer valueOf(String text, int radix) { return parseInt(text, radix); }
    public static int parseInt(String text) { return parseInt(text, 10); }
    public static int parseInt(String text, int radix) { return (int) $parse(text, radix, MAX_VALUE); }
    public static String toString(int value) { return "" + value; }
    public static String toString(int value, int radix) { return Long.toString(value, radix); }
    public static String toBinaryString(int value) { return Long.toBinaryString(toUnsignedLong(value)); }
    public static String toOctalString(int value) { return Long.toOctalString(toUnsignedLong(value)); }
    public static String toHexString(int value) { return Long.toHexString(toUnsignedLong(value)); }
    public static long toUnsignedLong(int value) { return value & 0xffffffffL; }
    public static int compare(int a, int b) { return a < b ? -1 : a == b ? 0 : 1; }
    public static int signum(int value) { return compare(value, 0); }
    public static int sum(int a, int b) { return a + b; }
    public static int max(int a, int b) { return Math.max(a, b); }
    public static int min(int a, int b) { return Math.min(a, b); }
    public static int hashCode(int value) { return value; }
    public static int bitCount(int value) { return Long.bitCount(toUnsignedLong(value)); }
    public static int numberOfLeadingZeros(int value) { return Long.numberOfLeadingZeros(toUnsignedLong(value)) - 32; }
    public static int numberOfTrailingZeros(int value) { return min(32, Long.numberOfTrailingZeros(value)); }
    public static int highestOneBit(int value) { return value & MIN_VALUE >>> numberOfLeadingZeros(value); }
    public static int lowestOneBit(int value) { return value & -value; }

    public int intValue() { return this; }
    public long longValue() { return this; }
    public float floatValue() { return this; }
    public double doubleValue() { return this; }
    public int compareTo(Integer other) { return compare(this, other); }
    public boolean equals(Object other) { return other instanceof Integer number && (int) number == (int) this; }
    public int hashCode() { return this; }
    public String toString() { return "" + this; }
}

public final class Long extends Number implements Comparable<Long> {
    public static final long MIN_VALUE = 0x8000000000000000L;
    public static final long MAX_VALUE = 0x7fffffffffffffffL;
    public static final int SIZE = 64;
    public static final int BYTES = 8;

    public static Long $new(long value) { return value; }
    public static Long valueOf(long value) { return value; }
    public static Long valueOf(String text) { return parseLong(text); }
    public static long parseLong(String text) { return parseLong(text, 10); }
    public static long parseLong(String text, int radix) { return $parse(text, radix, MAX_VALUE); }
    public static String toString(long value) { return "" + value; }
    public static String toBinaryString(long value) { return unsigned(value, 1); }
    public static String toOctalString(long value) { return unsigned(value, 3); }
    public static String toHexString(long value) { return unsigned(value, 4); }
    public static int compare(long a, long b) { return $compare(a, b); }
    public static int signum(long value) { return compare(value, 0); }
    public static long sum(long a, long b) { return a + b; }
    public static long max(long a, long b) { return Math.max(a, b); }
    public static long min(long a, long b) { return Math.min(a, b); }
    public static int hashCode(long value) { return (int) (value ^ value >>> 32); }
    public static native int bitCount(long value);
    public static native int numberOfLeadingZeros(long value);
    public static native int numberOfTrailingZeros(long value);

    public static String toString(long value, int radix) {
        if (radix < 2 || radix > 36) radix = 10;
        String digits = "";
        for (long rest = value; rest != 0 || digits.isEmpty(); rest /= radix) {
            digits = Character.forDigit((int) Math.abs(rest % radix), radix) + digits;
        }
        return value < 0 ? "-" + digits : digits;
    }

    private static String unsigned(long value, int bits) {
        String digits = "";
        for (long rest = value; rest != 0 || digits.isEmpty(); rest >>>= bits) {
            digits = Character.forDigit((int) rest & (1 << bits) - 1, 16) + digits;
        }
        return digits;
    }

    public int intValue() { return (int) longValue(); }
    public long longValue() { return this; }
    public float floatValue() { return this; }
    public double doubleValue() { return this; }
    public int compareTo(Long other) { return compare(this, other); }
    public boolean equals(Object other) { return other instanceof Long number && compareTo(number) == 0; }
    public int hashCode() { return hashCode(this); }
    public String toString() { return "" + this; }
}

public final class Float extends Number implements Comparable<Float> {
    public static final float MIN_VALUE = 1.4e-45f;
    public static final float MAX_VALUE = 3.4028235e38f;
    public static final float NaN = 0f / 0f;
    public static final float POSITIVE_INFINITY = 1f / 0f;
    public static final float NEGATIVE_INFINITY = -1f / 0f;

    public static Float valueOf(float value) { return value; }
    public static Float valueOf(String text) { return parseFloat(text); }
    public static native float parseFloat(String text);
    public static native int floatToIntBits(float value);
    public static String toString(float value) { return "" + value; }
    public static int compare(float a, float b) { return Double.compare(a, b); }
    public static boolean isNaN(float value) { return value != value; }
    public static int hashCode(float value) { return floatToIntBits(value); }

    public int intValue() { return (int) floatValue(); }
    public long longValue() { return (long) floatValue(); }
    public float floatValue() { return this; }
    public double doubleValue() { return this; }
    public int compareTo(Float other) { return compare(this, other); }
    public boolean equals(Object other) { return other instanceof Float number && compareTo(number) == 0; }
    public int hashCode() { return hashCode(this); }
    public String toString() { return "" + this; }
}

public final class Double extends Number implements Comparable<Double> {
    public static final double MIN_VALUE = 4.9e-324;
    public static final double MAX_VALUE = 1.7976931348623157e308;
    public static final double NaN = 0.0 / 0.0;
    public static final double POSITIVE_INFINITY = 1.0 / 0.0;
    public static final double NEGATIVE_INFINITY = -1.0 / 0.0;

    public static Double $new(double value) { return value; }
    public static Double valueOf(double value) { return value; }
    public static Double valueOf(String text) { return parseDouble(text); }
    public static native double parseDouble(String text);
    public static native long doubleToLongBits(double value);
    public static String toString(double value) { return "" + value; }
    public static int compare(double a, double b) { return $compare(a, b); }
    public static boolean isNaN(double value) { return value != value; }
    public static boolean isInfinite(double value) { return Math.abs(value) == POSITIVE_INFINITY; }
    public static boolean isFinite(double value) { return Math.abs(value) <= MAX_VALUE; }
    public static double sum(double a, double b) { return a + b; }
    public static double max(double a, double b) { return Math.max(a, b); }
    public static double min(double a, double b) { return Math.min(a, b); }
    public static int hashCode(double value) { return Long.hashCode(doubleToLongBits(value)); }

    public boolean isNaN() { return isNaN(this); }
    public boolean isInfinite() { return isInfinite(this); }
    public int intValue() { return (int) doubleValue(); }
    public long longValue() { return (long) doubleValue(); }
    public float floatValue() { return (float) doubleValue(); }
    public double doubleValue() { return this; }
    public int compareTo(Double other) { return compare(this, other); }
    public boolean equals(Object other) { return other instanceof Double number && compareTo(number) == 0; }
    public int hashCode() { return hashCode(this); }
    public String toString() { return "" + this; }
}
