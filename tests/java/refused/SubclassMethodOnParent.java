public class SubclassMethodOnParent {
    class Animal { }

    class Dog extends Animal { void bark() { } }

    public void run() {
        Animal animal = new Dog();
        animal.bark();
    }
}
