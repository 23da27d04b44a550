import java.util.*;

public class HashOrder {
    public void run() {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : "the quick brown fox jumps over the lazy dog the end".split(" ")) {
            counts.put(word, counts.getOrDefault(word, 0) + 1);
        }
        System.out.println(counts);
        counts.merge("fox", 5, Integer::sum);
        counts.putIfAbsent("dog", 99);
        counts.compute("end", (key, value) -> null);
        counts.put(null, 0);
        for (Map.Entry<String, Integer> entry : counts.entrySet()) {
            entry.setValue(entry.getValue() * 2);
        }
        System.out.println(counts.keySet() + " " + counts.values());
        Set<Integer> numbers = new HashSet<>();
        for (int i = 0; i < 14; i++) {
            numbers.add(i * 24 - 50);
            if (i >= 11) System.out.println(numbers);
        }
        numbers.removeIf(number -> number > 60);
        System.out.println(numbers + " " + new HashSet<>(numbers));
        Set<Integer> roomy = new HashSet<>(100);
        roomy.addAll(List.of(100, 17, 1, 65536, 33));
        System.out.println(roomy);
        Map<Integer, String> added = new HashMap<>();
        Map<Integer, List<String>> computed = new HashMap<>();
        for (int key : new int[] {1, 17, 33}) {
            added.put(key, "x");
            computed.computeIfAbsent(key, k -> new ArrayList<>()).add("x");
        }
        System.out.println(added + " " + computed);
        Set<Character> letters = new HashSet<>();
        for (char c : "Mississippi River".toCharArray()) letters.add(c);
        System.out.println(letters + " " + new HashSet<>(List.of(1.5, 2.0, 0.1, -3.0)));
        System.out.println(new HashSet<>(List.of("BB", "Aa", "C#", "a")));
    }
}
