import java.util.*;
import java.util.function.*;

public class LambdaBasics {
    @FunctionalInterface
    interface Calculation {
        double apply(int a, int b);
    }

    private int calls;

    int triple(int value) {
        calls++;
        return 3 * value;
    }

    static Function<Integer, Integer> adder(int amount) { return value -> value + amount; }

    public void run() {
        Calculation[] calculations = {(a, b) -> a / b, Math::max, Math::pow};
        for (Calculation calculation : calculations) System.out.println(calculation.apply(7, 2));
        Function<Integer, Integer> triple = this::triple;
        System.out.println(triple.andThen(adder(1)).apply(5));
        System.out.println(triple.compose(adder(1)).apply(5) + " " + calls);
        Predicate<String> empty = String::isEmpty;
        System.out.println(empty.negate().and(text -> text.charAt(0) == 'a').test(""));
        Supplier<List<Runnable>> maker = ArrayList::new;
        List<Runnable> jobs = maker.get();
        int[] total = {0};
        for (int value : new int[] {1, 2, 3}) {
            jobs.add(() -> System.out.println(value + " " + (total[0] += value)));
        }
        jobs.forEach(Runnable::run);
        String word = "first";
        Supplier<String> loud = word::toUpperCase;
        word = "second";
        Consumer<Object> printer = System.out::println;
        printer.accept(loud.get() + " " + word);
        BiFunction<String, Integer, Character> letter = String::charAt;
        BinaryOperator<Integer> product = (a, b) -> { return a * b; };
        UnaryOperator<String> twice = text -> text + text;
        printer.accept(letter.apply(twice.apply("abc"), product.apply(2, 2)));
    }
}
