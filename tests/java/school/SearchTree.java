import java.util.*;

public class SearchTree {
    static class Node<T extends Comparable<T>> {
        T value;
        Node<T> left, right;

        Node(T value) { this.value = value; }
    }

    <T extends Comparable<T>> Node<T> insert(Node<T> node, T value) {
        if (node == null) return new Node<>(value);
        int order = value.compareTo(node.value);
        if (order < 0) node.left = insert(node.left, value);
        else if (order > 0) node.right = insert(node.right, value);
        return node;
    }

    <T extends Comparable<T>> Node<T> delete(Node<T> node, T value) {
        if (node == null) return null;
        int order = value.compareTo(node.value);
        if (order < 0) node.left = delete(node.left, value);
        else if (order > 0) node.right = delete(node.right, value);
        else if (node.left == null) return node.right;
        else if (node.right == null) return node.left;
        else {
            Node<T> smallest = node.right;
            while (smallest.left != null) smallest = smallest.left;
            node.value = smallest.value;
            node.right = delete(node.right, smallest.value);
        }
        return node;
    }

    int height(Node<?> node) {
        return node == null ? 0 : 1 + Math.max(height(node.left), height(node.right));
    }

    void draw(Node<?> node, String indent) {
        if (node == null) return;
        draw(node.right, indent + "    ");
        System.out.println(indent + node.value);
        draw(node.left, indent + "    ");
    }

    public void run() {
        Node<Integer> root = null;
        for (int value : List.of(50, 30, 70, 20, 40, 60, 80, 65, 30)) root = insert(root, value);
        draw(root, "");
        System.out.println("height " + height(root));
        draw(delete(delete(root, 50), 20), "");
        Node<String> words = null;
        for (String word : "to be or not to be".split(" ")) words = insert(words, word);
        draw(words, "");
    }
}
