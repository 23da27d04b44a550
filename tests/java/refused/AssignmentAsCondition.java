public class AssignmentAsCondition {
    public void run() {
        int lives = 3;
        if (lives = 0) System.out.println("over");
    }
}
