import { readFileSync } from "node:fs";
import { expect, type Locator } from "@playwright/test";

import type { KobRecord, Visitor } from "./visitor.ts";

export const houseBot = (name: string): string => readFileSync(new URL(`../../crates/engine/src/house/${name}.rhai`, import.meta.url), "utf8");

/** The workshop page, as one visitor uses it. */
export class Workshop {
  constructor(readonly user: Visitor) {}

  /** Stores a bot, and opens it. */
  static async with(user: Visitor, code: string): Promise<Workshop> {
    const { id } = await user.post<{ id: number }>("bots/create", { title: "Mine", code });
    await user.open(`/bots/${id}/edit`);
    return new Workshop(user);
  }

  at(selector: string): Locator {
    return this.user.page.locator(selector);
  }

  get code(): Locator {
    return this.at("textarea[name=code]");
  }

  get status(): Locator {
    return this.at(".save-status");
  }

  get turn(): Locator {
    return this.at(".tab h2");
  }

  async choose(label: string, option: string): Promise<void> {
    await this.user.page.getByRole("combobox", { name: label }).selectOption({ label: option });
  }

  async save(version: number): Promise<void> {
    await this.user.page.keyboard.press("ControlOrMeta+s");
    await expect(this.status).toContainText(`Saved as version ${version}`);
  }

  /** Presses a button that sets the board to work, and waits until it is done. */
  async work(button: string): Promise<void> {
    await this.user.button(button).click();
    await this.settled();
  }

  async settled(): Promise<void> {
    await expect(this.at(".stage")).toHaveAttribute("aria-busy", "false", { timeout: 90_000 });
  }

  async seek(turn: number): Promise<void> {
    await this.user.page.getByRole("slider").fill(String(turn - 1));
  }

  async download(button: string): Promise<{ name: string; text: string }> {
    const [file] = await Promise.all([this.user.page.waitForEvent("download"), this.user.button(button).click()]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }

  async record(): Promise<KobRecord> {
    return JSON.parse((await this.download("Download the record")).text) as KobRecord;
  }
}

/** What must be the same when a game is played again. */
export const course = ({ map, a_steps, b_steps, loser, reason }: KobRecord) => ({ map, a_steps, b_steps, loser, reason });
