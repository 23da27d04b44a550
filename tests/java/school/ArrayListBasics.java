import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

public class ArrayListBasics {
    public void run() {
        ArrayList<String> names = new ArrayList<>(20);
        System.out.println(names + " " + names.isEmpty());
        for (String name : "Ada Ben Ben Cem Dana Ben".split(" ")) names.add(name);
        names.add(1, "Zoe");
        names.add(names.size(), null);
        System.out.println(names.set(0, "Amy") + " " + names);
        System.out.println(names.indexOf("Ben") + " " + names.lastIndexOf("Ben"));
        System.out.println(names.remove(null) + " " + names.remove("Eve"));
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).equals("Ben")) names.remove(i);
        }
        System.out.println(names);
        List<String> part = names.subList(1, 3);
        part.set(0, "Zed");
        System.out.println(part + " " + names);
        part.clear();
        System.out.println(names);
        List<String> copy = new ArrayList<>(names);
        copy.addAll(1, List.of("Xia", "Yan"));
        System.out.println(copy.containsAll(names) + " " + copy.equals(names));
        copy.removeIf(name -> name.startsWith("X"));
        copy.replaceAll(String::toLowerCase);
        System.out.println(Arrays.toString(copy.toArray(new String[0])));
        copy.retainAll(List.of("amy", "yan"));
        System.out.println(copy + " " + copy.hashCode());
        List<List<Integer>> triangle = new ArrayList<>();
        for (int row = 0; row < 4; row++) {
            triangle.add(new ArrayList<>());
            for (int i = 0; i <= row; i++) triangle.get(row).add(row * i);
        }
        triangle.add(triangle.get(0));
        triangle.get(0).add(9);
        System.out.println(triangle);
    }
}
