import java.util.*;
import java.util.function.*;

public class NearlyRefused {
    interface Named { default String name() { return "named"; } }
    interface Titled extends Named { default String name() { return "titled"; } }
    interface Other { default String name() { return "other"; } }
    static class Both implements Named, Titled {}
    static class Own implements Named, Other { public String name() { return Other.super.name(); } }
    @FunctionalInterface interface Step { int after(int x); default int twice(int x) { return after(after(x)); } }

    static class Box<T extends Comparable<T>> implements Cloneable {
        T held;
        Box(T held) { this.held = held; }
        Box() { this(null); }
        static <T extends Comparable<T>> Box<T> of(T held) { return new Box<>(held); }
        Box<T> twin() throws CloneNotSupportedException { return (Box<T>) super.clone(); }
    }

    Box<Late> writtenBeforeItsClass;
    static class Late implements Comparable<Late> { public int compareTo(Late other) { return 0; } }
    class Inner extends ArrayList<Object> { Inner() { super(List.of(NearlyRefused.this.toString().length() > 0)); } }
    enum Size { SMALL(1); final int value; private Size(int value) { this.value = value; } }
    record Pair(int a, int b) { static int count = 2; }

    double sum(List<? extends Number> numbers) {
        double sum = 0;
        for (Number number : numbers) sum += number.doubleValue();
        numbers.forEach(number -> number.intValue());
        return numbers.contains(1) ? sum + numbers.get(0).intValue() : sum;
    }

    void fill(List<? super Integer> sink, Map<String, ? extends List<?>> source) {
        for (Map.Entry<String, ? extends List<?>> entry : source.entrySet()) sink.add(entry.getValue().size());
    }

    int count(List<Object> things) { return things.size(); }

    public void run() {
        List<Integer> whole = new ArrayList<>(List.of(1, 2));
        List<Number> wide = new ArrayList<>(whole);
        List<? extends Number> narrow = whole;
        List<?> any = new ArrayList<String>();
        any.add(null);
        fill(wide, Map.of("a", List.of(1, 2, 3)));
        System.out.println(sum(narrow) + " " + wide + any + count(Arrays.asList("a", "b")) + count(new ArrayList<>(whole)));
        Collection<Integer> some = whole;
        Object object = some;
        System.out.println((some instanceof List<Integer>) + " " + (object instanceof List<?>));
        whole.sort((Integer a, Integer b) -> b - a);
        Comparator<? super Integer> order = Comparator.comparing(x -> -x);
        Function<? super Integer, ? extends Number> half = x -> x / 2.0;
        System.out.println(order.compare(1, 2) + " " + half.apply(3) + whole);
        final int found;
        while (true) {
            found = 7;
            break;
        }
        for (int round = 0; round < 2; round++) {
            final int square;
            square = round * round;
            System.out.println(square + found);
        }
        first: for (;;) break first;
        first: for (;;) break first;
        Step step = x -> x + Size.SMALL.value + Pair.count;
        try {
            System.out.println(new Both().name() + new Own().name() + step.twice(0) + Box.of("x").twin().held + new Inner());
        } catch (CloneNotSupportedException | IllegalStateException problem) {
            System.out.println(problem);
        }
    }
}
