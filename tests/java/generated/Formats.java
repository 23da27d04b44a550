import java.util.*;

public class Formats extends Walk {
    private Object value() {
        Object[] values = {
            below(2000) - 500, below(99999999), Long.MIN_VALUE, (byte) -below(99), (short) below(999), 'x', "Käfer", "", true, null,
            below(200000) / 1000.0, -below(999) / 8.0, 0.0, -0.0, below(999) * 1e9, below(999) * 1e-7, 99.995, below(99) / 4f,
            Double.NaN, Double.NEGATIVE_INFINITY, new java.awt.Point(1, 2),
        };
        return values[below(values.length)];
    }

    private String specifier(Object value) {
        boolean isReal = value instanceof Double || value instanceof Float;
        String fitting = isReal ? oneOf("f", "f", "e", "g", "E") : value instanceof Number ? oneOf("d", "d", "x", "X", "o") : oneOf("s", "S", "b");
        String conversion = below(5) > 0 ? fitting : oneOf("s", "d", "f", "c", "B", "n", "%", "i", "", "lf");
        String flags = below(2) == 0 ? "" : several(2, "-", "0", ",", "+", " ", "(", "#");
        String precision = below(isReal ? 2 : 9) == 0 ? oneOf(".0", ".1", ".2", ".2", ".7", ".") : "";
        return "%" + oneOf("", "", "", "", "", "1$", "2$") + flags + oneOf("", "3", "9", "14") + precision + conversion;
    }

    void round() {
        for (int step = 0; step < 20; step++) {
            Object first = value();
            Object second = value();
            String pattern = specifier(first) + (below(3) == 0 ? "|" + specifier(second) : "");
            Locale locale = below(4) == 0 ? Locale.GERMANY : Locale.US;
            ask(pattern + " of " + first + ", " + second, () -> String.format(locale, pattern, first, second));
        }
    }
}
