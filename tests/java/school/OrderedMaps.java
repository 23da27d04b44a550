import java.util.*;

public class OrderedMaps {
    public void run() {
        TreeMap<Integer, String> grades = new TreeMap<>();
        grades.put(90, "A");
        grades.put(0, "F");
        grades.put(65, "C");
        grades.put(80, "B");
        System.out.println(grades + " " + grades.descendingMap());
        System.out.println(grades.floorEntry(79) + " " + grades.ceilingKey(91));
        System.out.println(grades.headMap(80) + " " + grades.tailMap(80));
        System.out.println(grades.pollFirstEntry().getValue() + grades.firstKey());
        System.out.println(grades + " " + grades.lastEntry());
        List<String> words = List.of("pear", "Zebra", "apple", "Apple", "fig", "10", "9");
        TreeSet<String> sorted = new TreeSet<>(words);
        System.out.println(sorted + " " + sorted.first() + " " + sorted.higher("apple"));
        System.out.println(sorted.subSet("A", "b") + " " + sorted.lower("1"));
        Set<String> byLength = new TreeSet<>(Comparator.comparing(String::length));
        byLength.addAll(words);
        System.out.println(byLength + " " + byLength.contains("cat"));
        Map<String, Integer> relaxed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Map<String, Integer> inserted = new LinkedHashMap<>();
        for (String word : words) {
            relaxed.merge(word, 1, Integer::sum);
            inserted.put(word, word.length());
        }
        System.out.println(relaxed);
        System.out.println(inserted.put("pear", 0) + " " + inserted.remove("Zebra"));
        inserted.put("Zebra", 1);
        inserted.values().remove(5);
        inserted.forEach((word, length) -> System.out.println(word + " -> " + length));
        System.out.println(new LinkedHashSet<>(List.of(3, 1, 3, 2, 1)));
        System.out.println(inserted.equals(new TreeMap<>(inserted)));
        try {
            sorted.add(null);
        } catch (NullPointerException e) {
            System.out.println("no null in a TreeSet");
        }
    }
}
