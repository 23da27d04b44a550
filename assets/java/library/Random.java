// The generator that the Java specification prescribes, so a given seed gives the same numbers.
class Random {
    long state;

    Random() { setSeed((long) (Math.random() * (1L << 48))); }
    Random(long seed) { setSeed(seed); }

    void setSeed(long seed) { state = seed ^ 25214903917L; }

    int bits(int count) {
        state = state * 25214903917L + 11;
        return (int) (state << 16 >>> 64 - count);
    }

    int nextInt() { return bits(32); }
    long nextLong() { return ((long) bits(32) << 32) + bits(32); }
    boolean nextBoolean() { return bits(1) == 1; }
    float nextFloat() { return bits(24) / 16777216f; }
    double nextDouble() { return (((long) bits(26) << 27) + bits(27)) / 9007199254740992.0; }

    int nextInt(int bound) {
        if (bound < 1) throw new IllegalArgumentException("bound must be positive");
        if (Integer.bitCount(bound) == 1) return (int) ((long) bound * bits(31) >> 31);
        while (true) {
            int drawn = bits(31);
            if (drawn - drawn % bound + (bound - 1) >= 0) return drawn % bound;
        }
    }
}
