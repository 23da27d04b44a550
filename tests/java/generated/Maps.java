import java.util.*;

public class Maps extends Walk {
    private Map<Integer, Integer> whole;
    private Map<Integer, Integer> map;
    // With 16, keys share their buckets.
    private int spacing;

    static class Cache extends LinkedHashMap<Integer, Integer> {
        Cache() { super(4, 0.75f, true); }

        protected boolean removeEldestEntry(Map.Entry<Integer, Integer> eldest) { return size() > 5; }
    }

    void round() {
        String kind = oneOf("hash", "hash", "small hash", "linked", "cache", "tree", "tree", "reversed tree", "unmodifiable");
        spacing = kind.endsWith("hash") && below(2) == 0 ? 16 : 1;
        map = whole = switch (kind) {
            case "hash" -> new HashMap<>();
            case "small hash" -> new HashMap<>(below(5), below(2) == 0 ? 0.75f : 2f);
            case "linked" -> new LinkedHashMap<>();
            case "cache" -> new Cache();
            case "reversed tree" -> new TreeMap<>(Collections.reverseOrder());
            default -> new TreeMap<>();
        };
        for (int key : numbers(14, 30)) whole.put(key * spacing, below(5));
        if (kind.equals("unmodifiable")) map = Collections.unmodifiableMap(whole);
        note(kind + map);
        for (int step = 0; step < 25; step++) {
            int choice = below(8);
            if (choice < 3 && map instanceof NavigableMap<Integer, Integer> sorted) callOnSorted(sorted);
            else if (choice == 3) callOnView();
            else callOnMap();
            ask("", () -> whole + (map == whole ? "" : "" + map));
        }
    }

    private void callOnMap() {
        Integer key = below(30) * spacing;
        Integer value = below(5);
        Integer perhaps = value == 0 ? null : value;
        switch (below(17)) {
            case 0, 1 -> ask("put " + key, () -> map.put(key, value));
            case 2 -> ask("get " + key, () -> map.get(key) + " " + map.getOrDefault(key, -1) + " " + map.containsKey(key) + " " + map.containsValue(value));
            case 3 -> ask("remove " + key, () -> map.remove(key));
            case 4 -> ask("remove " + key + " " + value, () -> map.remove(key, value));
            case 5 -> ask("putIfAbsent " + key, () -> map.putIfAbsent(key, value));
            case 6 -> ask("replace " + key, () -> map.replace(key, value) + " " + map.replace(key, value, 4));
            case 7 -> ask("merge " + key, () -> map.merge(key, value, (a, b) -> perhaps));
            case 8 -> ask("compute " + key, () -> map.compute(key, (same, old) -> perhaps));
            case 9 -> ask("computeIfAbsent " + key, () -> map.computeIfAbsent(key, same -> perhaps));
            case 10 -> ask("computeIfPresent " + key, () -> map.computeIfPresent(key, (same, old) -> perhaps));
            case 11 -> ask("computeIfAbsent, put " + key, () -> whole.computeIfAbsent(key, same -> whole.put(value, 1)));
            case 12 -> act("replaceAll", () -> map.replaceAll((same, old) -> (old + value) % 5));
            case 13 -> ask("copies", () -> new HashMap<>(map) + " " + new TreeMap<>(map).equals(map) + " " + map.hashCode());
            case 14 -> act("forEach, remove", () -> map.forEach((other, its) -> { if (other.equals(key)) whole.remove(key); }));
            case 15 -> ask("null", () -> whole.get(null));
            default -> {
                Map<Integer, Integer> more = new TreeMap<>();
                for (int other : numbers(9, 30)) more.put(other * spacing, value);
                act("putAll " + more, () -> map.putAll(more));
            }
        }
    }

    private void callOnView() {
        int value = below(5);
        switch (below(5)) {
            case 0, 1 -> callOnCollection(map.keySet(), whole.keySet(), 30);
            case 2 -> ask("values " + value, () -> map.values().remove(value) + " " + map.values() + " " + (map.values() instanceof Set));
            case 3 -> ask("entries " + value, () -> map.entrySet().removeIf(entry -> entry.getValue() == value));
            default -> act("setValue", () -> { for (Map.Entry<Integer, Integer> entry : map.entrySet()) entry.setValue(value); });
        }
    }

    private void callOnSorted(NavigableMap<Integer, Integer> sorted) {
        int x = below(30);
        int y = below(30);
        boolean withEnd = below(2) == 0;
        switch (below(11)) {
            case 0 -> ask("near " + x, () -> sorted.lowerEntry(x) + " " + sorted.floorKey(x) + " " + sorted.ceilingEntry(x) + " " + sorted.higherKey(x));
            case 1 -> ask("ends", () -> sorted.firstKey() + " " + sorted.lastKey() + " " + sorted.firstEntry().setValue(1));
            case 2 -> ask("poll", () -> withEnd ? sorted.pollFirstEntry() : sorted.pollLastEntry());
            case 3 -> act("headMap " + x + withEnd, () -> map = sorted.headMap(x, withEnd));
            case 4 -> act("tailMap " + x + withEnd, () -> map = sorted.tailMap(x, withEnd));
            case 5 -> act("subMap " + x + " " + y + withEnd, () -> map = sorted.subMap(x, withEnd, y, !withEnd));
            case 6 -> act("descendingMap", () -> map = sorted.descendingMap());
            case 7 -> ask("sorted copy", () -> new TreeMap<>(sorted) + " " + sorted.descendingKeySet().headSet(x));
            default -> map = whole;
        }
    }
}
