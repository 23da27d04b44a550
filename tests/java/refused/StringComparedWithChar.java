public class StringComparedWithChar {
    public void run() {
        String answer = "y";
        System.out.println(answer == 'y');
    }
}
