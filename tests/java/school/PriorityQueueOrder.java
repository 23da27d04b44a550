import java.util.*;

public class PriorityQueueOrder {
    static class Patient implements Comparable<Patient> {
        String name;
        int urgency;

        Patient(String name, int urgency) {
            this.name = name;
            this.urgency = urgency;
        }

        public int compareTo(Patient other) { return other.urgency - urgency; }
        public String toString() { return name + urgency; }
    }

    public void run() {
        List<Integer> values = List.of(9, 4, 7, 1, 8, 2, 6, 3);
        PriorityQueue<Integer> heap = new PriorityQueue<>();
        for (int value : values) {
            heap.add(value);
            System.out.println(heap);
        }
        heap.remove(3);
        System.out.println(heap + " " + new PriorityQueue<>(values));
        PriorityQueue<Integer> reversed = new PriorityQueue<>(Collections.reverseOrder());
        reversed.addAll(values);
        System.out.println(reversed.poll() + " " + reversed);
        Queue<Patient> waiting = new PriorityQueue<>();
        String[] names = {"Ada", "Ben", "Cem", "Dana", "Eve", "Finn", "Gus"};
        for (int i = 0; i < names.length; i++) waiting.offer(new Patient(names[i], i % 2));
        while (!waiting.isEmpty()) System.out.println(waiting.poll() + " " + waiting);
        try {
            PriorityQueue<Object> things = new PriorityQueue<>();
            things.add(new Object());
        } catch (ClassCastException e) {
            System.out.println("not comparable");
        }
    }
}
