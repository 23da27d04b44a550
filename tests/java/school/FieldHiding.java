public class FieldHiding {
    static class Vehicle {
        String name = "vehicle";
        static String category = "any";

        static String wheels() { return "some"; }
        private String secret() { return "vehicle secret"; }
        String reveal() { return secret(); }
        String getName() { return name; }
        String inheritedName() { return name + wheels(); }
    }

    static class Car extends Vehicle {
        String name = "car";
        static String category = "road";

        static String wheels() { return "four"; }
        String secret() { return "car secret"; }
        String getName() { return name; }

        String all(String name) {
            return name + " " + this.name + " " + super.name + " " + super.getName();
        }
    }

    public void run() {
        Car car = new Car();
        Vehicle vehicle = car;
        System.out.println(car.name + " " + vehicle.name + " " + vehicle.getName());
        System.out.println(car.category + " " + vehicle.category);
        System.out.println(car.wheels() + " " + vehicle.wheels());
        System.out.println(car.reveal() + ", " + car.secret());
        vehicle.name = "changed";
        System.out.println(car.all("parameter"));
        System.out.println(car.inheritedName());
        System.out.println(((Vehicle) car).getName() + " " + ((Vehicle) car).name);
        Vehicle nothing = null;
        System.out.println(nothing.wheels() + " " + nothing.category);
    }
}
