package java.util;

// Its order shows in a program's output, so the buckets fill and grow as those of the JDK do.
// Its methods do not call each other, since a subclass may override any of them.
public class HashMap<K, V> extends $Store<K, V> implements Cloneable {
    private static final int LONG_CHAIN = 8;
    private static final int SHORT_CHAIN = 6;
    private static final int SMALL_TABLE = 64;
    private $Node<K, V>[] buckets = ($Node<K, V>[]) new $Node[0];
    // For the buckets that have been long.
    private $BucketTree[] trees = new $BucketTree[0];
    // The size beyond which it grows. Before there are buckets, how many there will be, or 0.
    private int threshold;
    private float load = 0.75f;
    private int size;
    int changes;

    public HashMap() {}
    public HashMap(int capacity) { this(capacity, 0.75f); }
    public HashMap(Map<? extends K, ? extends V> other) { insertAll(other); }

    public HashMap(int capacity, float load) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
        if (!(load > 0)) throw new IllegalArgumentException("Illegal load factor: " + load);
        this.load = load;
        threshold = powerOfTwo(capacity);
    }

    public int size() { return size; }
    public int $changes() { return changes; }
    public $Node<K, V> $find(Object key) { return find(key, spread(key)); }
    public V put(K key, V value) { return insert(key, value, true); }
    public V putIfAbsent(K key, V value) { return insert(key, value, false); }
    public void putAll(Map<? extends K, ? extends V> other) { insertAll(other); }
    public V get(Object key) { return valueOf($find(key), null); }
    public V getOrDefault(Object key, V otherwise) { return valueOf($find(key), otherwise); }

    public V replace(K key, V value) {
        $Node<K, V> node = $find(key);
        return node == null ? null : $used(node).setValue(value);
    }

    public V remove(Object key) {
        $Node<K, V> node = $find(key);
        return node == null ? null : $delete(node, true).$value;
    }

    public void clear() {
        changes++;
        size = 0;
        Arrays.fill(buckets, null);
        Arrays.fill(trees, null);
    }

    public Object clone() {
        HashMap<K, V> copy = (HashMap<K, V>) $copy();
        copy.buckets = ($Node<K, V>[]) new $Node[0];
        copy.trees = new $BucketTree[0];
        copy.threshold = 0;
        copy.$forget();
        copy.insertAll(this);
        return copy;
    }

    // Unlike `put`, it grows the table beforehand, and a new key goes to the front of its bucket.
    public V $compute(K key, BiFunction<K, V, V> change, boolean removes) {
        int hash = spread(key);
        if (buckets.length == 0 || size > threshold) grow();
        $Node<K, V> known = find(key, hash);
        if (known != null) return update(known, key, change, removes);
        V value = $apply(change, key, null);
        if (value == null) return null;
        add(new $Node<K, V>(key, value, hash), true);
        $inserted();
        return value;
    }

    public V computeIfPresent(K key, BiFunction<K, V, V> change) {
        $Node<K, V> known = $find(key);
        return known == null || known.$value == null ? null : update(known, key, change, true);
    }

    public void $visit(Consumer<Map.Entry<K, V>> action) {
        int known = changes;
        for ($Node<K, V> node : buckets) {
            for (; node != null; node = node.next) action.accept(node);
        }
        if (known != changes) throw new ConcurrentModificationException();
    }

    // A LinkedHashMap overrides these.
    $Node<K, V> $used($Node<K, V> node) { return node; }
    void $added($Node<K, V> node) {}
    void $removed($Node<K, V> node) {}
    void $inserted() {}
    void $forget() { size = 0; }

    // The first for null, and null after the last.
    $Node<K, V> $after($Node<K, V> node) {
        if (node != null && node.next != null) return node.next;
        for (int at = node == null ? 0 : (node.hash & buckets.length - 1) + 1; at < buckets.length; at++) {
            if (buckets[at] != null) return buckets[at];
        }
        return null;
    }

    private static int powerOfTwo(int least) { return least <= 1 ? 1 : Integer.highestOneBit(Math.min(least, 1 << 30) - 1) << 1; }
    private V valueOf($Node<K, V> node, V otherwise) { return node == null ? otherwise : $used(node).$value; }

    private static int spread(Object key) {
        int hash = key == null ? 0 : key.hashCode();
        return hash ^ hash >>> 16;
    }

    private $Node<K, V> find(Object key, int hash) {
        $Node<K, V> node = size == 0 ? null : buckets[hash & buckets.length - 1];
        while (node != null && !(node.hash == hash && Objects.equals(key, node.$key))) node = node.next;
        return node;
    }

    private V update($Node<K, V> node, K key, BiFunction<K, V, V> change, boolean removes) {
        V value = $apply(change, key, node.$value);
        if (value != null) $used(node).$value = value;
        else if (removes) $delete(node, true);
        return value;
    }

    private V insert(K key, V value, boolean replaces) {
        int hash = spread(key);
        $Node<K, V> known = find(key, hash);
        if (known != null) return $used(known).setValue(replaces || known.$value == null ? value : known.$value);
        if (buckets.length == 0) grow();
        add(new $Node<K, V>(key, value, hash), false);
        if (size > threshold) grow();
        $inserted();
        return null;
    }

    private void insertAll(Map<? extends K, ? extends V> other) {
        int count = other.size();
        if (count == 0) return;
        int wanted = (int) (count / load + 1);
        if (buckets.length == 0 && wanted > threshold) threshold = powerOfTwo(wanted);
        while (buckets.length > 0 && count > threshold) grow();
        for (Map.Entry<K, V> entry : other.entrySet()) insert(entry.getKey(), entry.getValue(), true);
    }

    private void add($Node<K, V> node, boolean toFront) {
        int at = node.hash & buckets.length - 1;
        size++;
        changes++;
        $added(node);
        if (trees[at] != null) {
            $Node<K, V> parent = trees[at].insert(node);
            node.next = parent.next;
            parent.next = node;
            bringRootToFront(at);
            return;
        }
        int count = 0;
        $Node<K, V> last = null;
        for ($Node<K, V> other = buckets[at]; other != null; other = other.next, count++) last = other;
        if (toFront || last == null) {
            node.next = buckets[at];
            buckets[at] = node;
        } else {
            last.next = node;
        }
        if (count < (toFront ? LONG_CHAIN - 1 : LONG_CHAIN)) return;
        if (buckets.length < SMALL_TABLE) grow();
        else plantTree(at);
    }

    // An iterator needs the others to stay in their order.
    $Node<K, V> $delete($Node<K, V> node, boolean mayReorder) {
        int at = node.hash & buckets.length - 1;
        unlink(node, at);
        if (trees[at] != null && (buckets[at] == null || (mayReorder && trees[at].isSmall()))) trees[at] = null;
        if (trees[at] != null) {
            trees[at].delete(node);
            if (mayReorder) bringRootToFront(at);
        }
        size--;
        changes++;
        $removed(node);
        return node;
    }

    private void unlink($Node<K, V> node, int at) {
        $Node<K, V> before = null;
        for ($Node<K, V> other = buckets[at]; other != node; other = other.next) before = other;
        if (before == null) buckets[at] = node.next;
        else before.next = node.next;
    }

    private void plantTree(int at) {
        trees[at] = new $BucketTree();
        for ($Node<K, V> node = buckets[at]; node != null; node = node.next) trees[at].insert(node);
        bringRootToFront(at);
    }

    private void bringRootToFront(int at) {
        $Node<K, V> root = trees[at].top();
        unlink(root, at);
        root.next = buckets[at];
        buckets[at] = root;
    }

    private void grow() {
        $Node<K, V>[] old = buckets;
        $BucketTree[] oldTrees = trees;
        int capacity = old.length > 0 ? 2 * old.length : threshold > 0 ? threshold : 16;
        threshold = old.length >= 16 ? 2 * threshold : (int) (capacity * load);
        buckets = ($Node<K, V>[]) new $Node[capacity];
        trees = new $BucketTree[capacity];
        for (int at = 0; at < old.length; at++) {
            if (old[at] == null) continue;
            split(old[at], at, old.length);
            old[at] = null;
            if (oldTrees[at] == null) continue;
            replant(oldTrees[at], at, at + old.length);
            replant(oldTrees[at], at + old.length, at);
        }
    }

    // Each half of a chain keeps its order.
    private void split($Node<K, V> node, int at, int bit) {
        $Node<K, V> lastLow = null;
        $Node<K, V> lastHigh = null;
        for (; node != null; node = node.next) {
            boolean isHigh = (node.hash & bit) != 0;
            $Node<K, V> last = isHigh ? lastHigh : lastLow;
            if (last == null) buckets[isHigh ? at + bit : at] = node;
            else last.next = node;
            if (isHigh) lastHigh = node;
            else lastLow = node;
        }
        if (lastLow != null) lastLow.next = null;
        if (lastHigh != null) lastHigh.next = null;
    }

    private void replant($BucketTree old, int at, int otherHalf) {
        int count = 0;
        for ($Node<K, V> node = buckets[at]; node != null; node = node.next) count++;
        if (count <= SHORT_CHAIN) return;
        if (buckets[otherHalf] == null) trees[at] = old;
        else plantTree(at);
    }

    Iterator<Map.Entry<K, V>> $entries() {
        return new Iterator<Map.Entry<K, V>>() {
            private $Node<K, V> latest;
            private $Node<K, V> coming = $after(null);
            private int known = changes;

            public boolean hasNext() { return coming != null; }

            public Map.Entry<K, V> next() {
                if (known != changes) throw new ConcurrentModificationException();
                if (coming == null) throw new NoSuchElementException();
                latest = coming;
                coming = $after(latest);
                return latest;
            }

            public void remove() {
                if (latest == null) throw new IllegalStateException();
                if (known != changes) throw new ConcurrentModificationException();
                $delete(latest, false);
                latest = null;
                known = changes;
            }
        };
    }
}

class $Node<K, V> extends $Pair<K, V> {
    int hash;
    $Node<K, V> next;
    // For a LinkedHashMap.
    $Node<K, V> earlier;
    $Node<K, V> later;

    $Node(K key, V value, int hash) {
        super(key, value);
        this.hash = hash;
    }
}

public class LinkedHashMap<K, V> extends HashMap<K, V> {
    private $Node<K, V> first;
    private $Node<K, V> last;
    private boolean isInOrderOfUse;

    public LinkedHashMap() {}
    public LinkedHashMap(int capacity) { super(capacity); }
    public LinkedHashMap(int capacity, float load) { super(capacity, load); }
    public LinkedHashMap(Map<? extends K, ? extends V> other) { super(other); }

    public LinkedHashMap(int capacity, float load, boolean isInOrderOfUse) {
        super(capacity, load);
        this.isInOrderOfUse = isInOrderOfUse;
    }

    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) { return false; }

    public void clear() {
        super.clear();
        $forget();
    }

    public void $visit(Consumer<Map.Entry<K, V>> action) {
        int known = changes;
        for ($Node<K, V> node = first; node != null; node = node.later) action.accept(node);
        if (known != changes) throw new ConcurrentModificationException();
    }

    $Node<K, V> $after($Node<K, V> node) { return node == null ? first : node.later; }

    $Node<K, V> $used($Node<K, V> node) {
        if (isInOrderOfUse && node != last) {
            $removed(node);
            $added(node);
            changes++;
        }
        return node;
    }

    void $inserted() {
        $Node<K, V> eldest = first;
        if (removeEldestEntry(eldest) && $find(eldest.$key) == eldest) $delete(eldest, true);
    }

    void $forget() {
        super.$forget();
        first = last = null;
    }

    void $added($Node<K, V> node) {
        node.earlier = last;
        if (last == null) first = node;
        else last.later = node;
        last = node;
    }

    void $removed($Node<K, V> node) {
        if (node == first) first = node.later;
        else node.earlier.later = node.later;
        if (node == last) last = node.earlier;
        else node.later.earlier = node.earlier;
        node.earlier = node.later = null;
    }
}
