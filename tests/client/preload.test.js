import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const found = (file, pattern) =>
  Array.from(
    readFileSync(new URL(`../../web/${file}`, import.meta.url), "utf8").matchAll(pattern),
    (match) => match[1],
  );

test("index.html asks at once for just the modules that the front page needs", () => {
  const needed = new Set(["app/main.js", "pages/front.js"]);
  for (const file of needed) {
    for (const path of found(file, /^(?:import|export) [^;]*? from "(.*)";/gm))
      needed.add(posix.join(file, "..", path));
  }
  assert.deepEqual(found("index.html", /"module(?:preload)?" \w+="(.*)"/g).sort(), [...needed].sort());
});
