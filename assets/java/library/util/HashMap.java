package java.util;

// Its order shows in a program's output, so the buckets fill and grow as those of the JDK do.
public class HashMap<K, V> extends AbstractMap<K, V> {
    private static final int LONG_CHAIN = 8;
    private static final int SMALL_TABLE = 64;
    private Node<K, V>[] buckets = (Node<K, V>[]) new Node[0];
    private int firstCapacity = 16;
    private int size;
    int changes;

    public HashMap() {}
    public HashMap(int capacity) { firstCapacity = capacity; }
    public HashMap(int capacity, float load) { this(capacity); }
    public HashMap(Map<? extends K, ? extends V> other) { putAll(other); }

    public int size() { return size; }
    public Object clone() { return new HashMap<K, V>(this); }

    private static int spread(Object key) {
        int hash = key == null ? 0 : key.hashCode();
        return hash ^ hash >>> 16;
    }

    public Node<K, V> $find(Object key) { return find(key, spread(key)); }

    private Node<K, V> find(Object key, int hash) {
        Node<K, V> node = size == 0 ? null : buckets[hash & buckets.length - 1];
        while (node != null && !(node.hash == hash && Objects.equals(key, node.key))) node = node.next;
        return node;
    }

    public V put(K key, V value) {
        int hash = spread(key);
        Node<K, V> known = find(key, hash);
        if (known != null) return known.setValue(value);
        if (buckets.length == 0) grow();
        int before = append(made(key, value, hash), buckets);
        if (before >= LONG_CHAIN && buckets.length < SMALL_TABLE) grow();
        if (isFull()) grow();
        return null;
    }

    public void putAll(Map<? extends K, ? extends V> other) {
        int wanted = (int) (other.size() / 0.75f + 1);
        if (buckets.length == 0 && other.size() > 0 && (firstCapacity == 16 || wanted > firstCapacity)) firstCapacity = wanted;
        while (buckets.length > 0 && other.size() > buckets.length * 3 / 4) grow();
        other.forEach((key, value) -> put(key, value));
    }

    // Unlike `put`, it grows the table beforehand, and a new key goes to the front of its bucket.
    public V compute(K key, BiFunction<K, V, V> change) {
        if (buckets.length == 0 || isFull()) grow();
        int hash = spread(key);
        Node<K, V> known = find(key, hash);
        int before = changes;
        V value = change.apply(key, known == null ? null : known.value);
        if (changes != before) throw new ConcurrentModificationException();
        if (value == null) {
            remove(key);
        } else if (known != null) {
            known.value = value;
        } else {
            Node<K, V> node = made(key, value, hash);
            node.next = buckets[hash & buckets.length - 1];
            buckets[hash & buckets.length - 1] = node;
        }
        return value;
    }

    public V remove(Object key) {
        Node<K, V> node = $find(key);
        if (node == null) return null;
        int at = node.hash & buckets.length - 1;
        Node<K, V> before = null;
        for (Node<K, V> other = buckets[at]; other != node; other = other.next) before = other;
        if (before == null) buckets[at] = node.next;
        else before.next = node.next;
        size--;
        changes++;
        $removed(node);
        return node.value;
    }

    private boolean isFull() { return size > buckets.length * 3 / 4; }

    private Node<K, V> made(K key, V value, int hash) {
        Node<K, V> node = new Node<>(key, value);
        node.hash = hash;
        size++;
        changes++;
        $added(node);
        return node;
    }

    // Returns how many were in its bucket.
    private int append(Node<K, V> node, Node<K, V>[] table) {
        int at = node.hash & table.length - 1;
        Node<K, V> last = table[at];
        node.next = null;
        if (last == null) {
            table[at] = node;
            return 0;
        }
        int count = 1;
        for (; last.next != null; last = last.next) count++;
        last.next = node;
        return count;
    }

    private void grow() {
        int capacity = Math.max(1, 2 * buckets.length);
        while (capacity < firstCapacity) capacity *= 2;
        Node<K, V>[] larger = (Node<K, V>[]) new Node[capacity];
        for (Node<K, V> node : buckets) {
            while (node != null) {
                Node<K, V> next = node.next;
                append(node, larger);
                node = next;
            }
        }
        buckets = larger;
    }

    void $added(Node<K, V> node) {}
    void $removed(Node<K, V> node) {}

    // The first for null, and null after the last.
    Node<K, V> $after(Node<K, V> node) {
        if (node != null && node.next != null) return node.next;
        for (int at = node == null ? 0 : (node.hash & buckets.length - 1) + 1; at < buckets.length; at++) {
            if (buckets[at] != null) return buckets[at];
        }
        return null;
    }

    public Iterator<Map.Entry<K, V>> $entries() {
        return new Iterator<Map.Entry<K, V>>() {
            private Node<K, V> latest;
            private Node<K, V> coming = $after(null);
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
                HashMap.this.remove(latest.key);
                latest = null;
                known = changes;
            }
        };
    }

    private static class Node<K, V> extends SimpleEntry<K, V> {
        int hash;
        Node<K, V> next;
        // For a LinkedHashMap.
        Node<K, V> earlier;
        Node<K, V> later;

        Node(K key, V value) { super(key, value); }
    }
}

public class LinkedHashMap<K, V> extends HashMap<K, V> {
    private Node<K, V> first;
    private Node<K, V> last;

    public LinkedHashMap() {}
    public LinkedHashMap(int capacity) {}
    public LinkedHashMap(Map<? extends K, ? extends V> other) { putAll(other); }

    Node<K, V> $after(Node<K, V> node) { return node == null ? first : node.later; }

    void $added(Node<K, V> node) {
        node.earlier = last;
        if (last == null) first = node;
        else last.later = node;
        last = node;
    }

    void $removed(Node<K, V> node) {
        if (node == first) first = node.later;
        else node.earlier.later = node.later;
        if (node == last) last = node.earlier;
        else node.later.earlier = node.earlier;
    }
}
