// Builds a grid and hands it to a function, as a bot ported from Java does. Each call copies it.
fn choose(game) {
    let grid = [];
    for row in 0..game.rows {
        let line = [];
        for col in 0..game.cols {
            line.push(if game.is_free(cell(row, col)) { 0 } else { 1 });
        }
        grid.push(line);
    }
    answer(game.safe_moves().get(0) ?? UP);
    loop {
        for row in 1..game.rows - 1 {
            for col in 1..game.cols - 1 {
                is_open(grid, row, col);
            }
        }
    }
}

fn is_open(grid, row, col) {
    grid[row][col] == 0
}
