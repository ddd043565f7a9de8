import java.util.ArrayList;
import java.util.List;

public class Bot {
    public Integer nextMove(String input) {
        Game game = new Game(input);
        List<Integer> facts = new ArrayList<>(List.of(game.turn, game.rows, game.cols, game.grows ? 1 : 0));
        for (Game.Snake snake : List.of(game.me, game.opponent)) {
            facts.add(snake.length);
            facts.addAll(snake.history);
            facts.addAll(List.of(snake.head.row(), snake.head.col(), snake.tail.row(), snake.tail.col()));
            for (Game.Cell c : snake.body) facts.addAll(List.of(c.row(), c.col()));
        }
        facts.addAll(game.safe_moves());
        facts.add(9);
        facts.addAll(game.opponent_moves());
        Game.Cell head = game.me.head;
        List<Game.Cell> tried = new ArrayList<>(List.of(head, game.opponent.head, game.me.tail, head.step(Game.LEFT)));
        for (int i = game.turn % 7; i < 240; i += 7) tried.add(Game.cell(i / 16 - 1, i % 16 - 1));
        for (Game.Cell c : tried) {
            facts.addAll(List.of(game.is_wall(c) ? 1 : 0, game.is_free(c) ? 1 : 0, game.area(c)));
            facts.addAll(List.of(game.distance(head, c), game.distance(c, game.opponent.tail)));
        }
        StringBuilder line = new StringBuilder();
        for (int fact : facts) line.append(fact).append(' ');
        Game.print(line);
        return Game.UP + Game.random(1);
    }
}
