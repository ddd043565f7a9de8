// Every page at both widths, in both languages and both themes, for a person to look through.

import { test } from "./support/test.ts";
import { FOR_GUESTS, FOR_USERS, furnish, visit } from "./support/tour.ts";

const SCREENS = [{ viewport: { width: 1440, height: 900 } }, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }];

for (const screen of SCREENS) {
  for (const locale of ["en", "zh"]) {
    test(`review: ${screen.viewport.width} ${locale}`, async ({ server, visitor }) => {
      const [guest, user] = [await visitor(undefined, { ...screen, locale }), await visitor("author", { ...screen, locale })];
      const challenge = await furnish(server, user);
      for (const [name, who, paths] of [["guest", guest, [...FOR_GUESTS, challenge]], ["user", user, FOR_USERS]] as const) {
        for (const path of paths) {
          await visit(who, path);
          const page = name + (path === challenge ? "-challenge" : path.replace(/\W+/g, "-"));
          for (const colorScheme of ["light", "dark"] as const) {
            await who.page.emulateMedia({ colorScheme });
            await who.page.screenshot({ path: `target/review/${screen.viewport.width}-${locale}-${colorScheme}/${page}.png`, fullPage: true });
          }
        }
      }
    });
  }
}
