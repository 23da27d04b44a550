import java.util.*;

public class LibraryMessages {
    void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("no exception");
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    public void run() {
        int[] numbers = new int[3];
        List<String> list = new ArrayList<>(List.of("a", "b"));
        attempt(() -> numbers[3] = 1);
        attempt(() -> numbers[-1]++);
        attempt(() -> numbers[0] %= numbers[1]);
        attempt(() -> Arrays.fill(new int[numbers[0] - 2], 0));
        attempt(() -> Arrays.copyOfRange(numbers, 2, 1));
        attempt(() -> System.arraycopy(numbers, 1, numbers, 0, 3));
        attempt(() -> "abc".charAt(3));
        attempt(() -> "abc".substring(4));
        attempt(() -> "abc".substring(2, 1));
        attempt(() -> "abc".repeat(-1));
        attempt(() -> list.get(2));
        attempt(() -> list.remove(-1));
        attempt(() -> list.add(3, "c"));
        attempt(() -> list.subList(1, 5));
        attempt(() -> new ArrayList<String>(-1));
        attempt(() -> new LinkedList<>(list).get(2));
        attempt(() -> new LinkedList<String>().getFirst());
        attempt(() -> new Stack<String>().pop());
        attempt(() -> new ArrayDeque<String>().pop());
        attempt(() -> new TreeSet<String>().first());
        attempt(() -> new ArrayList<String>().iterator().next());
        attempt(() -> Arrays.asList("a").get(1));
        attempt(() -> Set.of("a", "a"));
        attempt(() -> Map.of("a", 1).put("b", 2));
        attempt(() -> Long.parseLong("12L"));
        attempt(() -> new Scanner("").next());
    }
}
