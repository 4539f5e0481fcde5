// Every page, checked by axe-core and for width, once in each theme and language.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PHONE, useSite } from "./site.js";
import { goToStop, prepareTour } from "./tour.js";

const site = useSite();
let tour;

const LOOKS = {
  "a dark Russian phone": { ...PHONE, colorScheme: "dark", locale: "ru-RU" },
  "a light English desktop": { viewport: { width: 1366, height: 768 } },
};

for (const [look, settings] of Object.entries(LOOKS)) {
  test(`every page is accessible and fits ${look}`, async () => {
    tour ??= await prepareTour(site);
    const page = await site.visit("missing", { session: tour.session, ...settings });
    await page.locator("main h1").waitFor();
    await page.evaluate(axe.source);
    const faults = [];
    for (const stop of tour.stops) {
      await goToStop(page, stop);
      // The pictures are images with names of their own, and their thousands of shapes only slow axe down.
      const { violations } = await page.evaluate(() =>
        axe.run({ exclude: ["svg > *"] }, { preload: false, resultTypes: ["violations"] }),
      );
      for (const { id, nodes } of violations) faults.push(`${stop.name}: ${id} at ${nodes[0].target}`);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      if (width > settings.viewport.width) faults.push(`${stop.name} is ${width} px wide`);
    }
    assert.deepEqual(faults, []);
  });
}
