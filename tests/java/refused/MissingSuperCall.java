public class MissingSuperCall {
    class Animal { Animal(String name) { } }

    class Dog extends Animal { Dog() { } }

    public void run() {
        new Dog();
    }
}
