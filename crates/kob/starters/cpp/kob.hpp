// Reads King of Bots positions, and offers the Basics of the bot API.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

namespace kob {

enum Direction : std::uint8_t { UP, RIGHT, DOWN, LEFT };

// (0, 0) is at the top left. A cell may be off the board.
struct Cell {
    int row, col;

    Cell step(int way) const {
        static constexpr int row_step[] = {-1, 0, 1, 0}, col_step[] = {0, 1, 0, -1};
        return {row + row_step[way], col + col_step[way]};
    }
    bool operator==(Cell other) const { return row == other.row && col == other.col; }
    bool operator!=(Cell other) const { return !(*this == other); }
};

inline Cell cell(int row, int col) { return {row, col}; }

inline bool grows_on(int turn) { return turn <= 10 || turn % 3 == 1; }

struct Snake {
    std::vector<Cell> body;    // Head first.
    std::vector<int> history;  // Oldest first.
    Cell head{}, tail{};
    int length = 0;

    // Reads `#row#col#(steps)`, and gives what follows it.
    const char* read(const char* text) {
        char* end = nullptr;
        head.row = int(std::strtol(text + 1, &end, 10));
        head.col = int(std::strtol(end + 1, &end, 10));
        body = {head};
        for (text = end + 2; *text != ')'; text++) {
            history.push_back(*text - '0');
            head = head.step(history.back());
            body.insert(body.begin(), head);
            if (!grows_on(int(history.size()))) body.pop_back();
        }
        tail = body.back();
        length = int(body.size());
        return text + 1;
    }
};

// One position, from the side of the snake that is to move.
class Game {
  public:
    static constexpr int rows = 13, cols = 14;
    Snake me, opponent;
    int turn;    // The turn being chosen, from 1.
    bool grows;  // If not, the tails move this turn.

    explicit Game(const std::string& line) {
        opponent.read(me.read(line.c_str() + CELLS));
        turn = int(me.history.size()) + 1;
        grows = grows_on(turn);
        for (int i = 0; i < CELLS; i++) free[i] = floor[i] = line[i] == '0';
        for (const Snake* snake : {&me, &opponent}) {
            for (Cell c : snake->body) free[index(c)] = !grows && c == snake->tail;
        }
    }

    // True off the board too.
    bool is_wall(Cell c) const { return !is_on_board(c) || !floor[index(c)]; }
    // No wall and no body, once this turn's tails have left.
    bool is_free(Cell c) const { return is_on_board(c) && free[index(c)]; }

    std::vector<int> safe_moves() const { return moves_from(me.head); }
    std::vector<int> opponent_moves() const { return moves_from(opponent.head); }

    // The free cells connected to `c`. For a head, those that it can reach.
    int area(Cell c) const {
        if (c == me.head || c == opponent.head) return flood(c).count - 1;
        return is_free(c) ? flood(c).count : 0;
    }

    // The steps from `a` to `b` with only free cells between them, or -1.
    int distance(Cell a, Cell b) const {
        if (!is_on_board(a) || !is_on_board(b)) return -1;
        if (a == b) return 0;
        const Flood from_a = flood(a);
        int least = -1;
        for (int way : {UP, RIGHT, DOWN, LEFT}) {
            const int beside = is_on_board(b.step(way)) ? from_a.steps[index(b.step(way))] : -1;
            if (beside >= 0 && (least < 0 || beside < least)) least = beside + 1;
        }
        return least;
    }

  private:
    static constexpr int CELLS = rows * cols;
    std::array<bool, CELLS> floor{}, free{};

    struct Flood {
        std::array<int, CELLS> steps;  // -1 where it did not come.
        int count;
    };

    static int index(Cell c) { return c.row * cols + c.col; }
    static bool is_on_board(Cell c) { return c.row >= 0 && c.row < rows && c.col >= 0 && c.col < cols; }

    std::vector<int> moves_from(Cell head) const {
        std::vector<int> moves;
        for (int way : {UP, RIGHT, DOWN, LEFT}) {
            if (is_free(head.step(way))) moves.push_back(way);
        }
        return moves;
    }

    Flood flood(Cell start) const {
        Flood found{{}, 1};
        found.steps.fill(-1);
        found.steps[index(start)] = 0;
        std::array<int, CELLS> queue{index(start)};
        for (int next = 0; next < found.count; next++) {
            const int here = queue[next];
            // The border is a wall, so a step that wraps round a row finds nothing free.
            for (int there : {here - cols, here + 1, here + cols, here - 1}) {
                if (there >= 0 && there < CELLS && free[there] && found.steps[there] < 0) {
                    found.steps[there] = found.steps[here] + 1;
                    queue[found.count++] = there;
                }
            }
        }
        return found;
    }
};

// A whole number from 0 to `n - 1`. In a module, the same game, seat and turn give the same numbers.
inline int random(int n) {
    static std::minstd_rand numbers(std::random_device{}());
    return int(numbers() % unsigned(n));
}

// Adds a line to the log.
inline void print(const std::string& text) { std::fprintf(stderr, "%s\n", text.c_str()); }
// Like `print`, with quotes.
inline void debug(const std::string& text) { print('"' + text + '"'); }

#ifdef __wasm__
#define KOB_IMPORT(name) __attribute__((import_module("kob"), import_name(#name)))
namespace host {
KOB_IMPORT(mark) void mark(int row, int col, const char* label, size_t length);
KOB_IMPORT(remember) void remember(const char* bytes, size_t length);
KOB_IMPORT(recall) size_t recall(char* bytes, size_t room);
}  // namespace host

// Labels a cell on the workshop's board.
inline void mark(Cell c, const std::string& label) { host::mark(c.row, c.col, label.data(), label.size()); }
// A module starts afresh each turn. This keeps up to 30 KiB for the rest of the game.
inline void remember(const std::string& bytes) { host::remember(bytes.data(), bytes.size()); }
inline std::string recall() {
    std::string bytes(host::recall(nullptr, 0), '\0');
    host::recall(bytes.data(), bytes.size());
    return bytes;
}
#else
inline std::string remembered;

inline void mark(Cell c, const std::string& label) { std::fprintf(stderr, "(%d, %d) %s\n", c.row, c.col, label.c_str()); }
inline void remember(const std::string& bytes) { remembered = bytes; }
inline std::string recall() { return remembered; }
#endif

// Gives a move that stands unless a later one follows it. Only a module can change its mind.
inline void answer([[maybe_unused]] int way) {
#ifdef __wasm__
    std::printf("%d\n", way);
#endif
}

// Answers each position on stdin.
template <typename Choose>
void play(Choose choose) {
    char line[1024];
    while (std::fgets(line, sizeof line, stdin)) {
        const Game game(line);
        if (game.turn == 1) remember("");
        std::printf("%d\n", int(choose(game)));
        std::fflush(stdout);
    }
}

}  // namespace kob
