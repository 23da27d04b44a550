import java.util.*;

public class EqualsAndHashCode {
    static class Cell {
        int row, column;

        Cell(int row, int column) {
            this.row = row;
            this.column = column;
        }

        @Override
        public boolean equals(Object other) {
            if (other == null || getClass() != other.getClass()) return false;
            Cell cell = (Cell) other;
            return row == cell.row && column == cell.column;
        }

        @Override
        public int hashCode() { return Objects.hash(row, column); }

        @Override
        public String toString() { return row + "/" + column; }
    }

    static class Careless {
        public boolean equals(Careless other) { return true; }
        public int hashCode() { return 255; }
    }

    public void run() {
        Set<Cell> cells = new HashSet<>();
        for (int i = 0; i < 12; i++) cells.add(new Cell(i % 3, i * i % 5));
        System.out.println(cells + " " + cells.add(new Cell(0, 0)));
        Cell moving = new Cell(7, 7);
        cells.add(moving);
        moving.row = 8;
        System.out.println(cells.contains(moving) + " " + cells.contains(new Cell(7, 7)));
        System.out.println(new ArrayList<>(cells).contains(new Cell(8, 7)));
        Careless careless = new Careless();
        System.out.println(careless + " " + careless.equals(new Careless()));
        System.out.println(List.of(careless).contains(new Careless()));
        System.out.println(Objects.equals(null, null) + " " + Objects.toString(null, "none"));
        System.out.println("hello world".hashCode() + " " + Double.hashCode(1.5));
        System.out.println(Boolean.hashCode(true) + " " + Long.hashCode(-5L));
        System.out.println(moving.getClass() + " " + (moving.getClass() == Cell.class));
    }
}
