"""Plays by Botzone's own rules and coordinates: it takes the first direction that is safe."""

import json
import sys

DX, DY = (-1, 0, 1, 0), (0, 1, 0, -1)

given = json.load(sys.stdin)
board, *their_moves = given["requests"]
turns = len(their_moves)
assert given.get("data") == (str(turns - 1) if turns else None)


def body(x, y, moves):
    cells = [(x, y)]
    for number, move in enumerate([*moves, None]):
        if move:
            x, y = x + DX[move["direction"]], y + DY[move["direction"]]
            cells.append((x, y))
        if number > 9 and number % 3 != 0:
            cells.pop(0)
    return cells


height, width = board["height"], board["width"]
assert (board["x"], board["y"]) in [(1, 1), (height, width)]
mine = body(board["x"], board["y"], given["responses"])
theirs = body(height + 1 - board["x"], width + 1 - board["y"], their_moves)
taken = {*mine, *theirs, *((wall["x"], wall["y"]) for wall in board["obstacle"])}
steps = [(mine[-1][0] + DX[way], mine[-1][1] + DY[way]) for way in range(4)]
safe = [
    way
    for way, (x, y) in enumerate(steps)
    if 1 <= x <= height and 1 <= y <= width and (x, y) not in taken
]
answer = {"response": {"direction": safe[0]}, "data": str(turns)} if safe else "stuck"
print(json.dumps(answer, indent=2), end="\n\n")
