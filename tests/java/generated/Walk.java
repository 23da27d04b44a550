import java.util.*;
import java.util.function.*;

// Draws sequences of calls, and prints a line for each: every call with its result or its exception.
// The JDK and the built-in machine draw the same, so their lines have to be the same.
abstract class Walk {
    static final long SEED = 1;
    static final int ROUNDS = 12;

    final Random random = new Random(SEED);
    // Off for a class whose messages tell of the JDK's insides.
    boolean showsMessages;
    private final StringBuilder line = new StringBuilder();

    abstract void round();

    public void run() {
        for (int round = 0; round < ROUNDS; round++) {
            showsMessages = true;
            line.setLength(0);
            round();
            System.out.println(line);
        }
    }

    int below(int limit) { return random.nextInt(limit); }
    String oneOf(String... choices) { return choices[below(choices.length)]; }

    String several(int most, String... pieces) {
        StringBuilder text = new StringBuilder();
        for (int count = below(most + 1); count > 0; count--) text.append(oneOf(pieces));
        return text.toString();
    }

    List<Integer> numbers(int most, int limit) {
        List<Integer> numbers = new ArrayList<>();
        for (int count = below(most + 1); count > 0; count--) numbers.add(below(limit));
        return numbers;
    }

    void note(Object words) {
        for (char letter : ("" + words).toCharArray()) {
            if (letter >= ' ' && letter < 127) line.append(letter);
            else line.append("\\").append(Integer.toHexString(letter));
        }
        line.append(' ');
    }

    void ask(String call, Supplier<Object> result) {
        try {
            note(call + "=" + result.get() + ";");
        } catch (NullPointerException | ClassCastException fault) {
            note(call + "!" + fault.getClass().getSimpleName() + ";");
        } catch (RuntimeException fault) {
            note(call + "!" + fault.getClass().getSimpleName() + (showsMessages ? ":" + fault.getMessage() : "") + ";");
        }
    }

    void act(String call, Runnable action) {
        ask(call, () -> {
            action.run();
            return "";
        });
    }

    // What every collection can do. `other` is the one that it is a view of, or itself.
    void callOnCollection(Collection<Integer> own, Collection<Integer> other, int limit) {
        Integer x = below(limit);
        List<Integer> some = numbers(4, limit);
        switch (below(19)) {
            case 0, 1, 2 -> ask("add " + x, () -> own.add(x));
            case 3 -> ask("remove " + x, () -> own.remove(x));
            case 4, 5 -> ask("addAll " + some, () -> own.addAll(some));
            case 6 -> ask("removeAll " + some, () -> own.removeAll(some));
            case 7 -> ask("retainAll " + some, () -> own.retainAll(below(2) == 0 ? some : numbers(30, limit)));
            case 8 -> ask("removeIf " + x, () -> own.removeIf(y -> y % 3 == x % 3 && Collections.frequency(own, y + 1) < 2));
            case 9 -> ask("contains " + x, () -> own.contains(x) + " " + own.containsAll(some) + " " + Collections.disjoint(own, some));
            case 10 -> ask("toArray", () -> Arrays.toString(own.toArray(new Integer[x % 6])));
            case 11 -> ask("max", () -> Collections.max(own) + " " + Collections.min(own));
            case 12 -> act("loop, remove " + x, () -> { for (Integer y : own) if (y <= x) other.remove(y); });
            case 13 -> act("loop, add " + x, () -> { for (Integer y : own) if (y.equals(x) && other.size() < 20) other.add(y + 1); });
            case 14 -> act("forEach, remove " + x, () -> own.forEach(y -> { if (x.equals(y)) other.remove(y); }));
            case 15 -> ask("contains null", () -> own.contains(null));
            case 16 -> { if (below(3) == 0) act("clear", own::clear); }
            default -> act("iterate", () -> {
                for (Iterator<Integer> cursor = own.iterator(); cursor.hasNext(); ) {
                    note(cursor.next());
                    if (below(3) == 0) cursor.remove();
                }
            });
        }
    }
}
