import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * One King of Bots position, from the side of the snake that is to move. It offers the Basics of the
 * bot API, and spells their names as that does.
 */
public final class Game {
    public static final int UP = 0, RIGHT = 1, DOWN = 2, LEFT = 3;
    private static final int[] ROW_STEP = {-1, 0, 1, 0}, COL_STEP = {0, 1, 0, -1};

    /** (0, 0) is at the top left. A cell may be off the board. Compare two with equals. */
    public record Cell(int row, int col) {
        public Cell step(int way) {
            return new Cell(row + ROW_STEP[way], col + COL_STEP[way]);
        }
    }

    public static final class Snake {
        /** Head first. */
        public final List<Cell> body = new ArrayList<>();
        /** Oldest first. */
        public final List<Integer> history = new ArrayList<>();
        public final Cell head, tail;
        public final int length;

        private Snake(String row, String col, String steps) {
            body.add(new Cell(Integer.parseInt(row), Integer.parseInt(col)));
            for (char digit : steps.substring(1, steps.length() - 1).toCharArray()) {
                history.add(digit - '0');
                body.add(0, body.get(0).step(digit - '0'));
                if (!growsOn(history.size())) body.remove(body.size() - 1);
            }
            length = body.size();
            head = body.get(0);
            tail = body.get(length - 1);
        }
    }

    public final int rows = 13, cols = 14;
    public final Snake me, opponent;
    /** The turn being chosen, from 1. */
    public final int turn;
    /** If not, the tails move this turn. */
    public final boolean grows;
    private final String walls;
    private final Set<Cell> bodies = new HashSet<>();

    public Game(String line) {
        String[] parts = line.trim().split("#");
        walls = parts[0];
        me = new Snake(parts[1], parts[2], parts[3]);
        opponent = new Snake(parts[4], parts[5], parts[6]);
        turn = me.history.size() + 1;
        grows = growsOn(turn);
        for (Snake snake : List.of(me, opponent)) {
            bodies.addAll(snake.body.subList(0, grows ? snake.length : snake.length - 1));
        }
    }

    public static Cell cell(int row, int col) {
        return new Cell(row, col);
    }

    /** True off the board too. */
    public boolean is_wall(Cell c) {
        return !isOnBoard(c) || walls.charAt(c.row * cols + c.col) == '1';
    }

    /** No wall and no body, once this turn's tails have left. */
    public boolean is_free(Cell c) {
        return !is_wall(c) && !bodies.contains(c);
    }

    public List<Integer> safe_moves() {
        return movesFrom(me.head);
    }

    public List<Integer> opponent_moves() {
        return movesFrom(opponent.head);
    }

    /** The free cells connected to c. For a head, those that it can reach. */
    public int area(Cell c) {
        if (c.equals(me.head) || c.equals(opponent.head)) return stepsFrom(c).size() - 1;
        return is_free(c) ? stepsFrom(c).size() : 0;
    }

    /** The steps from a to b with only free cells between them, or -1. */
    public int distance(Cell a, Cell b) {
        if (!isOnBoard(a) || !isOnBoard(b)) return -1;
        if (a.equals(b)) return 0;
        Map<Cell, Integer> steps = stepsFrom(a);
        int least = -1;
        for (int way = UP; way <= LEFT; way++) {
            Integer beside = steps.get(b.step(way));
            if (beside != null && (least < 0 || beside < least)) least = beside + 1;
        }
        return least;
    }

    /** A whole number from 0 to n - 1. */
    public static int random(int n) {
        return ThreadLocalRandom.current().nextInt(n);
    }

    /** Adds a line to the log. */
    public static void print(Object value) {
        System.err.println(value);
    }

    /** Like print, but strings keep their quotes. */
    public static void debug(Object value) {
        print(value instanceof String ? "\"" + value + "\"" : value);
    }

    /** A terminal has no board to draw on, so the mark goes to the log. */
    public static void mark(Cell c, String label) {
        print("(" + c.row + ", " + c.col + ") " + label);
    }

    private static boolean growsOn(int turn) {
        return turn <= 10 || turn % 3 == 1;
    }

    private boolean isOnBoard(Cell c) {
        return c.row >= 0 && c.row < rows && c.col >= 0 && c.col < cols;
    }

    private List<Integer> movesFrom(Cell head) {
        List<Integer> moves = new ArrayList<>();
        for (int way = UP; way <= LEFT; way++) {
            if (is_free(head.step(way))) moves.add(way);
        }
        return moves;
    }

    private Map<Cell, Integer> stepsFrom(Cell start) {
        Map<Cell, Integer> steps = new HashMap<>(Map.of(start, 0));
        Queue<Cell> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            Cell here = queue.remove();
            for (int way : movesFrom(here)) {
                Cell there = here.step(way);
                if (steps.putIfAbsent(there, steps.get(here) + 1) == null) queue.add(there);
            }
        }
        return steps;
    }
}
