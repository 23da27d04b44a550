import java.util.*;

public class MazeSearch {
    private static final String[] PLAN = {
        "###########",
        "#S  #     #",
        "# # # ### #",
        "# #   #   #",
        "# ##### # #",
        "#     # #E#",
        "###########",
    };
    private static final int[][] STEPS = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

    record Place(int row, int column) { }

    public void run() {
        char[][] maze = new char[PLAN.length][];
        for (int row = 0; row < maze.length; row++) maze[row] = PLAN[row].toCharArray();
        Map<Place, Place> cameFrom = new HashMap<>();
        Queue<Place> queue = new ArrayDeque<>();
        Place start = new Place(1, 1), exit = null;
        queue.add(start);
        cameFrom.put(start, null);
        search:
        while (!queue.isEmpty()) {
            Place place = queue.remove();
            for (int[] step : STEPS) {
                var next = new Place(place.row() + step[0], place.column() + step[1]);
                char tile = maze[next.row()][next.column()];
                if (tile == '#' || cameFrom.containsKey(next)) continue;
                cameFrom.put(next, place);
                if (tile == 'E') {
                    exit = next;
                    break search;
                }
                queue.add(next);
            }
        }
        int length = 1;
        for (Place at = cameFrom.get(exit); !at.equals(start); at = cameFrom.get(at)) {
            maze[at.row()][at.column()] = '.';
            length++;
        }
        for (char[] row : maze) System.out.println(row);
        System.out.println(exit + " after " + length + " steps, seen " + cameFrom.size());
    }
}
