public class SwitchForms {
    enum Light { RED, YELLOW, GREEN }

    int days(int month, int year) {
        return switch (month) {
            case 4, 6, 9, 11 -> 30;
            case 2 -> {
                if (year % 4 == 0 && year % 100 != 0 || year % 400 == 0) yield 29;
                yield 28;
            }
            default -> 31;
        };
    }

    public void run() {
        System.out.println(days(2, 1900) + " " + days(2, 2000) + " " + days(9, 1));
        for (Light light : Light.values()) {
            var wait = switch (light) {
                case RED -> 30;
                case YELLOW -> 2.5;
                case GREEN -> 0;
            };
            System.out.println(light + " " + wait);
        }
        commands:
        for (String command : "go skip Aa BB stop go".split(" ")) {
            switch (command) {
                case "skip": continue;
                default: System.out.print("unknown ");
                case "go": System.out.print("going "); break;
                case "Aa": System.out.print("double a "); break;
                case "stop": break commands;
            }
            System.out.println(command);
        }
        for (char grade = 'A'; grade <= 'D'; grade++) {
            int points = 0;
            System.out.println(switch (grade) {
                case 'A': points += 5;
                case 'B', 'C': yield points + 10;
                default: yield -1;
            });
        }
    }
}
