import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { sha256 } from "../../web/lib/sha256.js";
import { checkDeal } from "../../web/match/fairness.js";

const reference = (bytes) => createHash("sha256").update(bytes).digest("hex");

test("SHA-256 agrees with Node's on every length across three blocks", () => {
  for (let length = 0; length <= 200; length++) {
    const bytes = Uint8Array.from({ length }, (_, index) => index * 37 + length);
    assert.equal(sha256(bytes), reference(bytes));
  }
});

test("a deal passes only with the seed that was promised and the entropy that was given", () => {
  const sealed = (byte) => ({
    server_seed: byte.repeat(32),
    seed_hash: reference(Buffer.from(byte.repeat(32), "hex")),
    entropy: ["", "mine"],
  });
  const record = sealed("ab");
  const receipt = { hash: record.seed_hash, entropy: "mine" };
  assert.deepEqual(checkDeal(record, receipt), { seed: true, entropy: true });
  assert.deepEqual(checkDeal(record), { seed: true, entropy: undefined });
  assert.equal(checkDeal(sealed("cd"), receipt).seed, false);
  assert.equal(checkDeal({ ...record, server_seed: "cd".repeat(32) }).seed, false);
  assert.equal(checkDeal({ ...record, server_seed: `${record.server_seed}0` }).seed, false);
  assert.equal(checkDeal({ ...record, entropy: ["", ""] }, receipt).entropy, false);
});
