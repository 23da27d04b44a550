public class CatchOrder {
    public void run() {
        try {
            Integer.parseInt("x");
        } catch (Exception e) {
            System.out.println("any");
        } catch (NumberFormatException e) {
            System.out.println("number");
        }
    }
}
