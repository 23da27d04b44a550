package java.util;

// A sorted list. Its parts, such as `headMap`, are copies and no views.
public class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {
    private ArrayList<Map.Entry<K, V>> entries = new ArrayList<>();
    private Comparator<? super K> order;

    public TreeMap() {}
    public TreeMap(Comparator<? super K> order) { this.order = order; }
    public TreeMap(Map<? extends K, ? extends V> other) { putAll(other); }

    public int size() { return entries.size(); }
    public Comparator<? super K> comparator() { return order; }
    public Map.Entry<K, V> $at(int at) { return at >= 0 && at < size() ? entries.get(at) : null; }

    // As in the JDK, whether another comes is settled when one is taken.
    public Iterator<Map.Entry<K, V>> $entries() {
        Iterator<Map.Entry<K, V>> cursor = entries.iterator();
        return new Iterator<Map.Entry<K, V>>() {
            private boolean hasMore = cursor.hasNext();

            public boolean hasNext() { return hasMore; }
            public void remove() { cursor.remove(); }

            public Map.Entry<K, V> next() {
                Map.Entry<K, V> entry = cursor.next();
                hasMore = cursor.hasNext();
                return entry;
            }
        };
    }

    public int $countBelow(Object key, boolean withEqual) {
        int low = 0;
        for (int high = size(); low < high; ) {
            int middle = (low + high) / 2;
            int comparison = Objects.$compare(key, entries.get(middle).getKey(), order);
            if (comparison > 0 || (withEqual && comparison == 0)) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    public Map.Entry<K, V> $find(Object key) {
        Map.Entry<K, V> entry = $at($countBelow(key, false));
        return entry != null && Objects.$compare(key, entry.getKey(), order) == 0 ? entry : null;
    }

    public V put(K key, V value) {
        if (size() == 0) Objects.$compare(key, key, order);
        Map.Entry<K, V> known = $find(key);
        if (known != null) return known.setValue(value);
        entries.add($countBelow(key, false), Map.entry(key, value));
        return null;
    }

    public V remove(Object key) { return containsKey(key) ? entries.remove($countBelow(key, false)).getValue() : null; }

    public NavigableMap<K, V> $part(int from, int to) {
        TreeMap<K, V> part = new TreeMap<K, V>(order);
        part.entries.addAll(entries.subList(from, to));
        return part;
    }

    public NavigableMap<K, V> descendingMap() {
        TreeMap<K, V> reversed = new TreeMap<K, V>(Collections.reverseOrder(order));
        reversed.putAll(this);
        return reversed;
    }
}

public interface SortedMap<K, V> extends Map<K, V> {
    Comparator<? super K> comparator();
    Map.Entry<K, V> $at(int at);
    int $countBelow(Object key, boolean withEqual);
    NavigableMap<K, V> $part(int from, int to);

    default K firstKey() { return keySet().iterator().next(); }
    default K lastKey() { return isEmpty() ? firstKey() : $at(size() - 1).getKey(); }
    default SortedMap<K, V> headMap(K end) { return $part(0, $countBelow(end, false)); }
    default SortedMap<K, V> tailMap(K start) { return $part($countBelow(start, false), size()); }
    default SortedMap<K, V> subMap(K start, K end) { return $part($countBelow(start, false), $countBelow(end, false)); }
}

public interface NavigableMap<K, V> extends SortedMap<K, V> {
    NavigableMap<K, V> descendingMap();

    default Map.Entry<K, V> firstEntry() { return $at(0); }
    default Map.Entry<K, V> lastEntry() { return $at(size() - 1); }
    default Map.Entry<K, V> lowerEntry(K key) { return $at($countBelow(key, false) - 1); }
    default Map.Entry<K, V> floorEntry(K key) { return $at($countBelow(key, true) - 1); }
    default Map.Entry<K, V> ceilingEntry(K key) { return $at($countBelow(key, false)); }
    default Map.Entry<K, V> higherEntry(K key) { return $at($countBelow(key, true)); }
    default K lowerKey(K key) { return $key(lowerEntry(key)); }
    default K floorKey(K key) { return $key(floorEntry(key)); }
    default K ceilingKey(K key) { return $key(ceilingEntry(key)); }
    default K higherKey(K key) { return $key(higherEntry(key)); }
    default Map.Entry<K, V> pollFirstEntry() { return $taken(firstEntry()); }
    default Map.Entry<K, V> pollLastEntry() { return $taken(lastEntry()); }
    default NavigableMap<K, V> headMap(K end, boolean withEnd) { return $part(0, $countBelow(end, withEnd)); }
    default NavigableMap<K, V> tailMap(K start, boolean withStart) { return $part($countBelow(start, !withStart), size()); }
    default NavigableMap<K, V> subMap(K start, boolean withStart, K end, boolean withEnd) { return tailMap(start, withStart).headMap(end, withEnd); }
    default NavigableSet<K> navigableKeySet() { return new TreeSet<K>((NavigableMap<K, Object>) this); }
    default NavigableSet<K> descendingKeySet() { return descendingMap().navigableKeySet(); }
    default K $key(Map.Entry<K, V> entry) { return entry == null ? null : entry.getKey(); }

    default Map.Entry<K, V> $taken(Map.Entry<K, V> entry) {
        if (entry != null) remove(entry.getKey());
        return entry;
    }
}
