import java.util.*;

public class FormattedOutput {
    void attempt(String format, Object value) {
        try {
            System.out.println(String.format(format, value));
        } catch (IllegalFormatException e) {
            System.out.println(e);
        }
    }

    public void run() {
        String[] items = {"Tea", "Chocolate cake", "Bicycle"};
        double[] prices = {1.005, 2.675, 1234.5};
        for (int i = 0; i < items.length; i++) {
            System.out.printf("%02d %-10.9s|%,10.2f|%n", i + 1, items[i], prices[i]);
        }
        System.out.printf("%5d|%-5d|%05d|%+d|% d|%(d|%,d%n", 42, 42, -42, 42, 42, -42, 1234567L);
        System.out.printf("%x %X %o %#x %08X%n", -1, 255, 8, 255, 48879);
        System.out.printf("%.0f %.0f %.1f %.2f %f%n", 0.5, 2.5, 0.25, -0.001, 1.0 / 3);
        System.out.printf("%e %.2E %g%n", 12345.678, 0.00012, 12345.678);
        System.out.printf("%.20f %.10f%n", 0.1, 0.1f);
        System.out.printf("%8.2f|%f%n", Double.NaN, 1 / 0.0);
        System.out.printf("%c%c%3c %b %b %b%n", 'a', 98, 'c', false, null, "x");
        System.out.printf("%s %S %s %s 100%%%n", null, "up", 2.0, List.of(1));
        System.out.printf("%2$s %1$s %<s%n", "a", "b");
        System.out.format("%s%n", "used", "ignored");
        System.out.println(String.format(Locale.US, "%,.2f", 1234.5));
        System.out.println(String.format(Locale.GERMANY, "%,.2f", 1234.5));
        attempt("%d", 2.5);
        attempt("%.2f", 2);
        attempt("%d", 'a');
        attempt("%s %s", "one");
        attempt("%y", 1);
        attempt("%.2d", 1);
        attempt("%-d", 1);
        attempt("%d%", 1);
    }
}
