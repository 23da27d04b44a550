import java.util.*;

public class VarargsCalls {
    static int sum(int... values) {
        int total = 0;
        for (int value : values) total += value;
        return total;
    }

    static String show(String label, double... values) { return label + Arrays.toString(values); }
    static String count(Object... things) { return things == null ? "null" : "" + things.length; }
    static String pick(int a, int b) { return "two"; }
    static String pick(int... values) { return "many"; }

    static void clear(int... values) {
        if (values.length > 0) values[0] = 0;
    }

    @SafeVarargs
    static <T> List<T> backwards(T... items) {
        List<T> result = new ArrayList<>();
        for (T item : items) result.add(0, item);
        return result;
    }

    public void run() {
        int[] numbers = {4, 5, 6};
        String[] words = {"a", "b"};
        System.out.println(sum() + " " + sum(1, 'a') + " " + sum(numbers));
        System.out.println(show("none") + " " + show("mixed", 1, 2L, 0.5f));
        System.out.println(count() + count(numbers) + count((Object[]) words));
        System.out.println(count((Object) words) + count(words, words) + count((Object[]) null));
        System.out.println(pick(1) + pick(1, 2) + pick(1, 2, 3));
        clear(numbers[0], numbers[1]);
        System.out.println(numbers[0]);
        clear(numbers);
        System.out.println(numbers[0]);
        System.out.println(backwards(words) + " " + backwards(1, 2, 3));
        System.out.println(Arrays.asList(numbers).size());
    }
}
