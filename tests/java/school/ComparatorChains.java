import java.util.*;

public class ComparatorChains {
    record Pupil(String name, int age, double grade) implements Comparable<Pupil> {
        public int compareTo(Pupil other) { return name.compareTo(other.name); }
        public String toString() { return name; }
    }

    static class ByGrade implements Comparator<Pupil> {
        public int compare(Pupil a, Pupil b) { return Double.compare(a.grade(), b.grade()); }
    }

    public void run() {
        List<Pupil> pupils = new ArrayList<>();
        pupils.add(new Pupil("Mia", 16, 2.3));
        pupils.add(new Pupil("Jonas", 17, 1.7));
        pupils.add(new Pupil("Ali", 16, 1.7));
        pupils.add(new Pupil("Zoe", 15, 3.0));
        pupils.add(new Pupil("Emma", 17, 2.3));
        Collections.sort(pupils, new ByGrade());
        System.out.println(pupils);
        pupils.sort(new ByGrade().reversed());
        System.out.println(pupils);
        pupils.sort(null);
        System.out.println(pupils);
        pupils.sort(Comparator.comparingInt(Pupil::age).reversed().thenComparing(Pupil::name));
        System.out.println(pupils);
        pupils.sort((a, b) -> (int) (a.grade() - b.grade()));
        System.out.println(pupils);
        pupils.sort(Comparator.comparing(Pupil::name, Comparator.reverseOrder()));
        System.out.println(pupils);
        pupils.sort(new Comparator<Pupil>() {
            @Override
            public int compare(Pupil a, Pupil b) { return a.name().length() - b.name().length(); }
        });
        System.out.println(pupils);
        System.out.println(Collections.max(pupils, Comparator.comparingDouble(p -> p.grade())));
        System.out.println(pupils.get(0).compareTo(pupils.get(1)));
    }
}
