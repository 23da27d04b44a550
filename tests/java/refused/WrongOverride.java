public class WrongOverride {
    @Override
    public String tostring() { return "pupil"; }

    public void run() {
        System.out.println(tostring());
    }
}
