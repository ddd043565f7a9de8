import { expect } from "@playwright/test";

import { opening, opposite, UP } from "./board.ts";
import type { Visitor } from "./visitor.ts";

type Arrive = (username?: string) => Promise<Visitor>;

/** Two people who have found each other in the queue, at the end of the countdown. */
export async function matched(visitor: Arrive) {
  const [first, second] = [await visitor("first"), await visitor("second")];
  await Promise.all([first.open("/play"), second.open("/play")]);
  await first.button("Start").click();
  await expect(first.page.locator(".queue-progress")).toContainText(/Waiting for 0:0\d, for ratings from 14\d0 to 15\d0/);
  await second.button("Start").click();
  await expect(first.page.locator(".overlay")).toContainText(/You are the (blue|red) snake/);
  await expect(first.page.locator(".player-card", { hasText: "second" })).toContainText("1500");
  return seated(first, second);
}

export async function seated(first: Visitor, second: Visitor) {
  const [{ game, seat, record }] = await Promise.all([first.game(), second.game()]);
  const [blue, red] = seat === "A" ? [first, second] : [second, first];
  const moves = opening(record.map, 4) ?? [];
  const playTurn = async (turn: number) => {
    await blue.press(moves[turn - 1] ?? UP);
    await red.press(opposite(moves[turn - 1] ?? UP));
    await Promise.all([blue.seesTurn(turn + 1), red.seesTurn(turn + 1)]);
  };
  return { game, blue, red, moves, playTurn };
}

export async function resign(player: Visitor): Promise<void> {
  await player.button("Resign").click();
  await player.confirm("Resign");
  await expect(player.result).toContainText("You lose");
}

export async function makeLink(sender: Visitor): Promise<string> {
  await sender.button("Make a link").click();
  const field = sender.page.getByLabel("Challenge link");
  await expect(field).toHaveValue(/challenge/);
  return field.inputValue();
}

/** Two people at the result of a game from a link. The friend has no account unless named. */
export async function afterAGame(visitor: Arrive, friendsName?: string) {
  const [sender, friend] = [await visitor("sender"), await visitor(friendsName)];
  await sender.open("/play");
  await friend.open(await makeLink(sender));
  await friend.button("Accept").click();
  await resign(sender);
  await expect(friend.result).toContainText("You win");
  return { sender, friend };
}
