import java.io.IOException;

public class CheckedNeverThrown {
    public void run() {
        try {
            System.out.println("safe");
        } catch (IOException e) {
            System.out.println("failed");
        }
    }
}
