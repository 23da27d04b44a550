public class DuplicateCase {
    public void run() {
        int day = 1;
        switch (day) {
            case 1: System.out.println("Monday"); break;
            case 1: System.out.println("Tuesday"); break;
        }
    }
}
