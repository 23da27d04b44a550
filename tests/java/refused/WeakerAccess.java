public class WeakerAccess {
    interface Pet { String name(); }

    class Dog implements Pet {
        String name() { return "Rex"; }
    }

    public void run() {
        System.out.println(new Dog().name());
    }
}
