package java.util;

// The generator that the Java specification prescribes, so a given seed gives the same numbers.
public class Random {
    private long state;
    private double spareGaussian = Double.NaN;

    public Random() { this((long) (Math.random() * (1L << 48))); }
    public Random(long seed) { setSeed(seed); }

    public void setSeed(long seed) {
        state = seed ^ 25214903917L;
        spareGaussian = Double.NaN;
    }

    protected int next(int bits) {
        state = state * 25214903917L + 11;
        return (int) (state << 16 >>> 64 - bits);
    }

    public int nextInt() { return next(32); }
    public long nextLong() { return ((long) next(32) << 32) + next(32); }
    public boolean nextBoolean() { return next(1) == 1; }
    public float nextFloat() { return next(24) / 16777216f; }
    public double nextDouble() { return (((long) next(26) << 27) + next(27)) / 9007199254740992.0; }
    public double nextDouble(double bound) { return nextDouble() * bound; }
    public double nextDouble(double origin, double bound) { return nextDouble() * (bound - origin) + origin; }

    public int nextInt(int bound) {
        if (bound < 1) throw new IllegalArgumentException("bound must be positive");
        if (Integer.bitCount(bound) == 1) return (int) ((long) bound * next(31) >> 31);
        return evenly(bound);
    }

    public int nextInt(int origin, int bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        int span = bound - origin;
        if (Integer.bitCount(span) == 1) return origin + (nextInt() & span - 1);
        if (span > 0) return origin + evenly(span);
        while (true) {
            int drawn = nextInt();
            if (drawn >= origin && drawn < bound) return drawn;
        }
    }

    private int evenly(int bound) {
        while (true) {
            int drawn = next(31);
            if (drawn - drawn % bound + (bound - 1) >= 0) return drawn % bound;
        }
    }

    public double nextGaussian() {
        double spare = spareGaussian;
        spareGaussian = Double.NaN;
        while (Double.isNaN(spare)) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square >= 1 || square == 0) continue;
            double factor = Math.sqrt(-2 * Math.log(square) / square);
            spare = x * factor;
            spareGaussian = y * factor;
        }
        return spare;
    }
}
