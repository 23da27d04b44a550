import java.util.*;

public class GenericBounds {
    static class Box<T> {
        private T content;

        Box(T content) { this.content = content; }
        T get() { return content; }
        void set(T content) { this.content = content; }
    }

    static class ShoutingBox extends Box<String> {
        ShoutingBox() { super(""); }
        void set(String content) { super.set(content.toUpperCase()); }
    }

    static <T extends Comparable<T>> T largest(List<T> items) {
        T best = items.get(0);
        for (T item : items) {
            if (item.compareTo(best) > 0) best = item;
        }
        return best;
    }

    static double sum(List<? extends Number> numbers) {
        double total = 0;
        for (Number number : numbers) total += number.doubleValue();
        return total;
    }

    static void fill(List<? super Integer> target) { target.add(7); }

    public void run() {
        Box<Box<Integer>> nested = new Box<>(new Box<>(7));
        System.out.println(nested.get().get() / 2);
        Box<String> box = new ShoutingBox();
        box.set("quiet");
        System.out.println(box.get() + box.get().length());
        System.out.println(largest(List.of(3, 19, 4)) + 1 + largest(List.of("pear", "fig")));
        System.out.println(largest(List.of('a', 'z')) + 1);
        List<Number> numbers = new ArrayList<>(List.of(1, 2.5, 3L));
        fill(numbers);
        System.out.println(numbers + " " + sum(numbers));
        Box raw = nested.get();
        raw.set("text");
        try {
            int value = nested.get().get();
            System.out.println(value);
        } catch (ClassCastException e) {
            System.out.println("not a number");
        }
    }
}
