import java.awt.Point;
import java.util.*;

public class Objects extends JavaKaraProgram {
    int[] shared = {3, 1, 2}, other = shared;
    boolean flag;
    String name;
    int next;

    static class Node {
        static int made;
        int value = 10;
        Node rest;

        Node(int value, Node rest) { this.value += value; this.rest = rest; made++; }
        Node() { this(0, null); }
        int sum() { return value + (rest == null ? 0 : rest.sum()); }
        public String toString() { return value + ">" + rest; }
    }

    void change(int[] array, int number) { array[0] = number++; array = new int[1]; }
    int step() { return next++; }

    public void myProgram() {
        int number = 9;
        change(other, number);
        System.out.println(shared[0] + " " + number + " " + (shared == other) + " " + flag + name);
        int grid[][] = new int[2][3];
        long[][] ragged = {{1}, {}, {2, 3}};
        String[][] open = new String[2][];
        grid[1][2]++;
        grid[step()][step()] += 5;
        System.out.println(Arrays.toString(grid[0]) + Arrays.toString(grid[1]) + next + ragged[2][1] + ragged[1].length + open[1]);
        double total = 0;
        for (long[] row : ragged) for (double value : row) total += value / 2;
        System.out.println(total);
        int[] copy = shared.clone();
        Arrays.sort(copy);
        System.out.println(Arrays.toString(copy) + Arrays.toString(shared) + Arrays.equals(copy, shared));
        System.arraycopy(copy, 0, copy, 1, 2);
        System.out.println(Arrays.toString(Arrays.copyOf(copy, 4)));
        Node list = new Node(1, new Node(2, new Node()));
        list.rest.value *= 2;
        System.out.println(list + " " + list.sum() + " " + Node.made + " " + list.value++ + list.value);
        Point point = new Point(1, 2);
        point.translate(2, 2);
        System.out.println(point + " " + point.getX() + point.equals(new Point(3, 4)));
        Random random = new Random(42);
        System.out.println(random.nextInt(10) + " " + random.nextInt(64) + " " + random.nextInt() + " " + random.nextDouble() + random.nextBoolean());
        var guessed = this.shared.length * 1.5;
        System.out.println(guessed);
        System.out.println(new char[] {'a', 'b'}[1]);
    }
}
