import { expect, type Locator, type Page } from "@playwright/test";

import type { Server } from "./server.ts";

export const PASSWORD = "correct horse";
export const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"] as const;

export interface KobRecord {
  map: string;
  a_steps: string;
  b_steps: string;
  loser?: string;
  reason?: string;
  seed?: number;
}

/** The socket's `game` message. */
export interface GameMessage {
  game: number;
  seat: "A" | "B" | null;
  record: KobRecord;
}

declare global {
  interface Window {
    drawings: number;
  }
}

/** One person with a browser of their own. */
export class Visitor {
  /** Errors and warnings of the console. Refused requests are left out: tests cause those on purpose. */
  readonly complaints: string[] = [];
  private lastGame?: GameMessage;

  constructor(
    readonly page: Page,
    private readonly server: Server,
  ) {
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (message) => {
      const isRefusal = /^(Failed to load resource|WebSocket connection to)/.test(message.text());
      if (["error", "warning"].includes(message.type()) && !isRefusal) this.complaints.push(message.text());
    });
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        const message = JSON.parse(payload.toString()) as { type: string } & GameMessage;
        if (message.type === "game") this.lastGame = message;
      }),
    );
  }

  async open(path: string): Promise<void> {
    await this.page.goto(new URL(path, this.server.url).href);
    await this.hydrated();
  }

  /** Fills in the form that is on the page. */
  async register(username: string): Promise<void> {
    await this.page.getByLabel("Username").fill(username);
    for (const field of await this.page.locator("input[type=password]").all()) await field.fill(PASSWORD);
    await this.page.locator("main form").getByRole("button").click();
  }

  /** Fills in the form that is on the page. */
  async signIn(username: string): Promise<void> {
    await this.page.getByLabel("Username").fill(username);
    await this.page.getByLabel("Password").fill(PASSWORD);
    await this.button("Sign in").click();
  }

  async signOut(): Promise<void> {
    await this.page.locator(".user-menu summary").click();
    await this.button("Sign out").click();
    await expect(this.link("Sign in")).toBeVisible();
  }

  async confirm(button: string): Promise<void> {
    await this.page.getByRole("dialog").getByRole("button", { name: button }).click();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.hydrated();
  }

  async hydrated(): Promise<void> {
    await expect(this.page.locator("html[data-hydrated]")).toBeAttached();
  }

  /** As switching to another tab does. A headless browser has no hidden tabs of its own. */
  async setHidden(hidden: boolean): Promise<void> {
    await this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }

  /** Calls the API with this browser's cookies, for what a test needs but is not about. */
  async post<T>(endpoint: string, form: Record<string, string>): Promise<T> {
    const reply = await this.page.request.post(`${this.server.url}/api/${endpoint}`, { form });
    await expect(reply).toBeOK();
    return (await reply.json()) as T;
  }

  async get<T>(endpoint: string): Promise<T> {
    const reply = await this.page.request.get(`${this.server.url}/api/${endpoint}`);
    await expect(reply).toBeOK();
    return (await reply.json()) as T;
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  link(name: string): Locator {
    return this.page.getByRole("link", { name, exact: true });
  }

  get board(): Locator {
    return this.page.locator(".game");
  }

  get result(): Locator {
    return this.page.locator(".result");
  }

  /** The game on the page, once its countdown is over. */
  async game(): Promise<GameMessage> {
    await expect(this.page.getByRole("timer")).toBeVisible();
    await expect(this.page.locator(".overlay")).toHaveCount(0);
    if (!this.lastGame) throw new Error("the socket has sent no game");
    return this.lastGame;
  }

  async press(direction: number): Promise<void> {
    await this.page.keyboard.press(ARROWS[direction] ?? "");
  }

  async seesTurn(turn: number): Promise<void> {
    await expect(this.board).toHaveAttribute("data-turn", String(turn));
  }

  async writeCode(code: string): Promise<void> {
    await this.page.locator(".editor .cm-content").click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(code);
  }

  /** From the next page on. A board asks for its context once each time that it is drawn. */
  async countDrawings(): Promise<void> {
    await this.page.addInitScript(() => {
      window.drawings = 0;
      // eslint-disable-next-line @typescript-eslint/unbound-method -- The proxy passes `this` on.
      HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
        apply: (real, canvas, kind: ["2d"]) => (window.drawings++, Reflect.apply(real, canvas, kind) as unknown),
      });
    });
  }

  /** How often a board has been drawn, once it has been and has stopped. */
  async drawingsAtRest(): Promise<number> {
    let last = 0;
    const hasStopped = async () => last === (last = await this.page.evaluate(() => window.drawings)) && last > 0;
    await expect.poll(hasStopped, { intervals: [500] }).toBe(true);
    return last;
  }

  /** The colour that the canvas shows at the middle of a cell, or a little off it. */
  async colourAt(row: number, col: number): Promise<string> {
    return this.page.locator(".board canvas").evaluate(
      (canvas: HTMLCanvasElement, at) => {
        const cell = canvas.width / 14;
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy?.drawImage(canvas, -Math.round((at.col + 0.5) * cell), -Math.round((at.row + 0.5) * cell));
        const [...channels] = copy?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [];
        return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`.toUpperCase();
      },
      { row, col },
    );
  }
}
