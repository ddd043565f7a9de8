/**
 * Takes the safe move that leaves it the most room. A Bot.java from the KOB course can take this
 * file's place as it is.
 */
public class Bot {
    /** Called once a turn. Returns Game.UP, Game.RIGHT, Game.DOWN or Game.LEFT. */
    public Integer nextMove(String input) {
        Game game = new Game(input);
        int best = Game.UP;
        int most = -1;
        for (int way : game.safe_moves()) {
            int room = game.area(game.me.head.step(way));
            if (room > most) {
                best = way;
                most = room;
            }
        }
        return best;
    }
}
