import java.util.function.IntUnaryOperator;

public class LambdaShadowsLocal {
    public void run() {
        int steps = 1;
        IntUnaryOperator twice = steps -> 2 * steps;
    }
}
