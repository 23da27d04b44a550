public final class Math {
    private Math() {}

    public static final double PI = 3.141592653589793;
    public static final double E = 2.718281828459045;

    public static native int abs(int value);
    public static native long abs(long value);
    public static native float abs(float value);
    public static native double abs(double value);
    public static native int max(int a, int b);
    public static native long max(long a, long b);
    public static native float max(float a, float b);
    public static native double max(double a, double b);
    public static native int min(int a, int b);
    public static native long min(long a, long b);
    public static native float min(float a, float b);
    public static native double min(double a, double b);
    public static native double random();
    public static native double pow(double base, double exponent);
    public static native double hypot(double x, double y);
    public static native double atan2(double y, double x);
    public static native double sqrt(double value);
    public static native double cbrt(double value);
    public static native double floor(double value);
    public static native double ceil(double value);
    public static native double rint(double value);
    public static native double exp(double value);
    public static native double log(double value);
    public static native double log10(double value);
    public static native double sin(double angle);
    public static native double cos(double angle);
    public static native double tan(double angle);
    public static native double asin(double value);
    public static native double acos(double value);
    public static native double atan(double value);
    public static native double sinh(double value);
    public static native double cosh(double value);
    public static native double tanh(double value);

    public static double toRadians(double degrees) { return degrees * (PI / 180); }
    public static double toDegrees(double radians) { return radians * (180 / PI); }
    public static double signum(double value) { return value > 0 ? 1 : value < 0 ? -1 : value; }
    public static float signum(float value) { return value > 0 ? 1 : value < 0 ? -1 : value; }
    public static int round(float value) { return (int) halfUp(value); }
    public static long round(double value) { return (long) halfUp(value); }
    public static int floorDiv(int a, int b) { return (int) floorDiv((long) a, (long) b); }
    public static long floorDiv(long a, long b) { return a / b - (a % b != 0 && a < 0 != b < 0 ? 1 : 0); }
    public static int floorMod(int a, int b) { return a - floorDiv(a, b) * b; }
    public static int floorMod(long a, int b) { return (int) floorMod(a, (long) b); }
    public static long floorMod(long a, long b) { return a - floorDiv(a, b) * b; }
    public static int addExact(int a, int b) { return toIntExact((long) a + b); }
    public static int subtractExact(int a, int b) { return toIntExact((long) a - b); }
    public static int multiplyExact(int a, int b) { return toIntExact((long) a * b); }
    public static int incrementExact(int a) { return addExact(a, 1); }
    public static int negateExact(int a) { return subtractExact(0, a); }

    private static double halfUp(double value) { return floor(value) + (value - floor(value) >= 0.5 ? 1 : 0); }

    public static int toIntExact(long value) {
        if ((int) value != value) throw new ArithmeticException("integer overflow");
        return (int) value;
    }

    public static long addExact(long a, long b) {
        if (b > 0 ? a > Long.MAX_VALUE - b : a < Long.MIN_VALUE - b) throw new ArithmeticException("long overflow");
        return a + b;
    }

    public static long multiplyExact(long a, long b) {
        if (b != 0 && (a * b / b != a || (b == -1 && a == Long.MIN_VALUE))) throw new ArithmeticException("long overflow");
        return a * b;
    }
}
