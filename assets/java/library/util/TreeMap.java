package java.util;

public interface SortedMap<K, V> extends Map<K, V> {
    Comparator<? super K> comparator();
    K firstKey();
    K lastKey();
    SortedMap<K, V> headMap(K end);
    SortedMap<K, V> tailMap(K start);
    SortedMap<K, V> subMap(K start, K end);
}

public interface NavigableMap<K, V> extends SortedMap<K, V> {
    NavigableMap<K, V> descendingMap();
    NavigableMap<K, V> headMap(K end, boolean withEnd);
    NavigableMap<K, V> tailMap(K start, boolean withStart);
    NavigableMap<K, V> subMap(K start, boolean withStart, K end, boolean withEnd);
    // Null beyond the ends.
    Map.Entry<K, V> $at(int at);
    int $countBelow(Object key, boolean withEqual);

    default SortedMap<K, V> headMap(K end) { return headMap(end, false); }
    default SortedMap<K, V> tailMap(K start) { return tailMap(start, true); }
    default SortedMap<K, V> subMap(K start, K end) { return subMap(start, true, end, false); }
    default Map.Entry<K, V> firstEntry() { return $copyAt(0); }
    default Map.Entry<K, V> lastEntry() { return $copyAt(size() - 1); }
    default Map.Entry<K, V> lowerEntry(K key) { return $copyAt($countBelow(key, false) - 1); }
    default Map.Entry<K, V> floorEntry(K key) { return $copyAt($countBelow(key, true) - 1); }
    default Map.Entry<K, V> ceilingEntry(K key) { return $copyAt($countBelow(key, false)); }
    default Map.Entry<K, V> higherEntry(K key) { return $copyAt($countBelow(key, true)); }
    default K firstKey() { return $keyAt(0); }
    default K lastKey() { return $keyAt(size() - 1); }
    default K lowerKey(K key) { return $key(lowerEntry(key)); }
    default K floorKey(K key) { return $key(floorEntry(key)); }
    default K ceilingKey(K key) { return $key(ceilingEntry(key)); }
    default K higherKey(K key) { return $key(higherEntry(key)); }
    default Map.Entry<K, V> pollFirstEntry() { return $take(this); }
    default Map.Entry<K, V> pollLastEntry() { return $take(descendingMap()); }
    default NavigableSet<K> navigableKeySet() { return new $SortedKeys<K>((NavigableMap<K, Object>) this); }
    default NavigableSet<K> descendingKeySet() { return descendingMap().navigableKeySet(); }
    default K $key(Map.Entry<K, V> entry) { return entry == null ? null : entry.getKey(); }

    default K $keyAt(int at) {
        if (isEmpty()) throw new NoSuchElementException();
        return $at(at).getKey();
    }

    default Map.Entry<K, V> $copyAt(int at) {
        Map.Entry<K, V> entry = $at(at);
        return entry == null ? null : new AbstractMap.SimpleImmutableEntry<K, V>(entry);
    }

    // By its place, since an order may find no key equal to any.
    default Map.Entry<K, V> $take(NavigableMap<K, V> map) {
        Map.Entry<K, V> entry = map.firstEntry();
        if (entry == null) return null;
        Iterator<Map.Entry<K, V>> entries = map.entrySet().iterator();
        entries.next();
        entries.remove();
        return entry;
    }
}

// A sorted list.
public class TreeMap<K, V> extends $Store<K, V> implements NavigableMap<K, V>, Cloneable {
    ArrayList<Map.Entry<K, V>> $list = new ArrayList<>();
    private Comparator<? super K> order;

    public TreeMap() {}
    public TreeMap(Comparator<? super K> order) { this.order = order; }
    public TreeMap(Map<? extends K, ? extends V> other) { putAll(other); }

    public TreeMap(SortedMap<K, ? extends V> other) {
        order = other.comparator();
        for (Map.Entry<K, V> entry : other.entrySet()) $list.add(new $Pair<K, V>(entry.getKey(), entry.getValue()));
    }

    public int size() { return $list.size(); }
    public void clear() { $list.clear(); }
    public int $changes() { return $list.$changes(); }
    public Comparator<? super K> comparator() { return order; }
    public Set<K> keySet() { return navigableKeySet(); }
    public Map.Entry<K, V> $at(int at) { return at >= 0 && at < size() ? $list.get(at) : null; }
    public NavigableMap<K, V> descendingMap() { return all().descendingMap(); }
    public NavigableMap<K, V> headMap(K end, boolean withEnd) { return all().headMap(end, withEnd); }
    public NavigableMap<K, V> tailMap(K start, boolean withStart) { return all().tailMap(start, withStart); }
    public NavigableMap<K, V> subMap(K start, boolean withStart, K end, boolean withEnd) { return all().subMap(start, withStart, end, withEnd); }

    Iterator<Map.Entry<K, V>> $entries() { return all().$entries(); }
    int $compare(Object a, Object b) { return Objects.$compare(a, b, order); }
    private $Range<K, V> all() { return new $Range<K, V>(this, null, null, false); }

    public Object clone() {
        SortedMap<K, V> sorted = this;
        TreeMap<K, V> copy = (TreeMap<K, V>) $copy();
        copy.$list = new TreeMap<K, V>(sorted).$list;
        return copy;
    }

    public int $countBelow(Object key, boolean withEqual) {
        int low = 0;
        for (int high = size(); low < high; ) {
            int middle = (low + high) / 2;
            int comparison = Objects.$compare(key, $list.get(middle).getKey(), order);
            if (comparison > 0 || (withEqual && comparison == 0)) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    // Its place; or, as `binarySearch` tells it, where it would go.
    private int search(Object key) {
        if (order == null) Objects.requireNonNull((Comparable<Object>) key);
        int at = $countBelow(key, false);
        return at < size() && $compare(key, $list.get(at).getKey()) == 0 ? at : -at - 1;
    }

    public Map.Entry<K, V> $find(Object key) { return $at(search(key)); }

    public V put(K key, V value) {
        if (size() == 0) $compare(key, key);
        int at = search(key);
        if (at >= 0) return $list.get(at).setValue(value);
        $list.add(-at - 1, new $Pair<K, V>(key, value));
        return null;
    }

    public V remove(Object key) {
        int at = search(key);
        return at < 0 ? null : $list.remove(at).getValue();
    }

    public void $visit(Consumer<Map.Entry<K, V>> action) { $list.forEach(action); }
}

// An end of a range.
class $Bound {
    Object key;
    boolean isIncluded;

    $Bound(Object key, boolean isIncluded) {
        this.key = key;
        this.isIncluded = isIncluded;
    }
}

// A view of a TreeMap between two keys, perhaps backwards. `low` and `high` are in the map's order.
class $Range<K, V> extends $Store<K, V> implements NavigableMap<K, V> {
    private TreeMap<K, V> map;
    // Null where there is no bound.
    private $Bound low;
    private $Bound high;
    private boolean isBackwards;

    $Range(TreeMap<K, V> map, $Bound low, $Bound high, boolean isBackwards) {
        this.map = map;
        this.low = low;
        this.high = high;
        this.isBackwards = isBackwards;
    }

    private int from() { return low == null ? 0 : map.$countBelow(low.key, !low.isIncluded); }
    private int to() { return high == null ? map.size() : Math.max(from(), map.$countBelow(high.key, high.isIncluded)); }

    public int size() { return to() - from(); }
    public int $changes() { return map.$changes(); }
    public Set<K> keySet() { return navigableKeySet(); }
    public Comparator<? super K> comparator() { return isBackwards ? Collections.reverseOrder(map.comparator()) : map.comparator(); }
    public Map.Entry<K, V> $at(int at) { return at < 0 || at >= size() ? null : map.$at(isBackwards ? to() - 1 - at : from() + at); }
    public Map.Entry<K, V> $find(Object key) { return holds(key, false) ? map.$find(key) : null; }
    public V remove(Object key) { return holds(key, false) ? map.remove(key) : null; }
    public NavigableMap<K, V> descendingMap() { return new $Range<K, V>(map, low, high, !isBackwards); }
    public NavigableMap<K, V> headMap(K end, boolean withEnd) { return between(null, bound(end, withEnd, "toKey")); }
    public NavigableMap<K, V> tailMap(K start, boolean withStart) { return between(bound(start, withStart, "fromKey"), null); }

    public NavigableMap<K, V> subMap(K start, boolean withStart, K end, boolean withEnd) {
        return between(bound(start, withStart, "fromKey"), bound(end, withEnd, "toKey"));
    }

    public V put(K key, V value) {
        if (!holds(key, false)) throw new IllegalArgumentException("key out of range");
        return map.put(key, value);
    }

    public int $countBelow(Object key, boolean withEqual) {
        int count = isBackwards ? to() - map.$countBelow(key, !withEqual) : map.$countBelow(key, withEqual) - from();
        return Math.max(0, Math.min(count, size()));
    }

    public void clear() {
        for (int at = to() - 1, from = from(); at >= from; at--) map.$list.remove(at);
    }

    // `withEnds` counts the bounds in, also where the range leaves them out.
    private boolean holds(Object key, boolean withEnds) {
        if (low != null && map.$compare(key, low.key) < (low.isIncluded || withEnds ? 0 : 1)) return false;
        return high == null || map.$compare(key, high.key) <= (high.isIncluded || withEnds ? 0 : -1);
    }

    private $Bound bound(K key, boolean isIncluded, String name) {
        if (!holds(key, !isIncluded)) throw new IllegalArgumentException(name + " out of range");
        map.$compare(key, key);
        return new $Bound(key, isIncluded);
    }

    private static $Bound either($Bound given, $Bound present) { return given == null ? present : given; }

    // In the order of this view. A null keeps the bound that there is.
    private $Range<K, V> between($Bound start, $Bound end) {
        $Bound lower = either(isBackwards ? end : start, low);
        $Bound upper = either(isBackwards ? start : end, high);
        if (lower != null && upper != null && map.$compare(lower.key, upper.key) > 0) throw new IllegalArgumentException("fromKey > toKey");
        return new $Range<K, V>(map, lower, upper, isBackwards);
    }

    // As in the JDK, whether another comes is settled when one is taken.
    Iterator<Map.Entry<K, V>> $entries() {
        return new Iterator<Map.Entry<K, V>>() {
            private int coming = isBackwards ? to() - 1 : from();
            private int left = size();
            private int latest = -1;
            private int known = map.$changes();

            public boolean hasNext() { return left > 0; }

            public Map.Entry<K, V> next() {
                if (left == 0) throw new NoSuchElementException();
                map.$list.$checkUnchanged(known);
                latest = coming;
                coming += isBackwards ? -1 : 1;
                left--;
                return map.$list.get(latest);
            }

            public void remove() {
                if (latest < 0) throw new IllegalStateException();
                map.$list.$checkUnchanged(known);
                map.$list.remove(latest);
                if (!isBackwards) coming--;
                latest = -1;
                known = map.$changes();
            }
        };
    }
}
