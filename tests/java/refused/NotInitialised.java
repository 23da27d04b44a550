public class NotInitialised {
    public void run() {
        int age = 17;
        String group;
        if (age >= 18) group = "adult";
        System.out.println(group);
    }
}
