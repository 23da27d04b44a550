public class SwitchNotExhaustive {
    enum Light { RED, YELLOW, GREEN }

    public void run() {
        Light light = Light.RED;
        int seconds = switch (light) {
            case RED -> 30;
            case GREEN -> 0;
        };
    }
}
