// `T` stands for each element type in turn.
class $Arrays {
    static String toString(T[] values) {
        if (values == null) return "null";
        String text = "[";
        for (int at = 0; at < values.length; at++) text += (at > 0 ? ", " : "") + values[at];
        return text + "]";
    }

    static void fill(T[] values, T value) {
        for (int at = 0; at < values.length; at++) values[at] = value;
    }

    static T[] copyOf(T[] values, int length) {
        T[] copy = new T[length];
        for (int at = 0; at < length && at < values.length; at++) copy[at] = values[at];
        return copy;
    }

    static T[] clone(T[] values) { return copyOf(values, values.length); }

    static boolean equals(T[] a, T[] b) { return toString(a).equals(toString(b)); }

    static void arraycopy(T[] from, int start, T[] to, int offset, int count) {
        T[] moved = new T[count];
        for (int at = 0; at < count; at++) moved[at] = from[start + at];
        for (int at = 0; at < count; at++) to[offset + at] = moved[at];
    }

    // Shell sort.
    static void sort(T[] values) {
        for (int gap = values.length / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
            for (int next = gap; next < values.length; next++) {
                T value = values[next];
                int at = next;
                for (; at >= gap && $Order.isBefore(value, values[at - gap]); at -= gap) values[at] = values[at - gap];
                values[at] = value;
            }
        }
    }
}
