// Replaces three nodes of an earlier release one by one, under load, and checks that every match comes through.
//
//   node upgrade.js RELEASE POSTGRES_URL [IGROTEKA]
const assert = require("node:assert/strict");
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const { BUILT } = require("./machine.js");
const { startCluster } = require("./nodes.js");

const [release, postgres, igroteka = BUILT] = process.argv.slice(2);
/** What a client meets when its node stops. A gap, a stale `seq` or an illegal action would be a fault. */
const EXPECTED = ["disconnected", "unavailable", "http_502"];
const TRAILING = "SELECT count(*) FROM matches m JOIN entries e ON e.match_key = m.key AND e.seq > m.seq";

(async () => {
  // Without routing, most tables have their players on different nodes, and so on different releases.
  const cluster = await startCluster(release, postgres, false);
  const flags = ["--matches=200", "--spectators=1", "--rate=200", "--duration=70s", "--game=chess", "--game=cards-92"];
  const load = cluster.load(igroteka, flags);
  for (const [nth, { child, port }] of cluster.nodes.entries()) {
    // nginx leaves a node that has failed out for ten seconds.
    await sleep(15_000);
    assert.equal(cluster.query(TRAILING), "0", "a row trails its log while the earlier release reads it");
    child.kill(nth === 1 ? "SIGKILL" : "SIGTERM");
    await once(child, "exit");
    await cluster.startNode(igroteka, port);
  }
  await sleep(10_000);
  assert.notEqual(cluster.query(TRAILING), "0", "the format has not been raised");

  const { moves, moves_due, players, spectators, errors } = await load;
  console.log(JSON.stringify({ moves, longest_wait_ms: players.max_ms, errors }));
  assert.deepEqual([moves, players.unheard, spectators.unheard], [moves_due, 0, 0]);
  for (const kind of Object.keys(errors)) assert(EXPECTED.includes(kind), kind);
  assert.equal(+cluster.query("SELECT count(*) FROM entries WHERE action <> 'resign'"), moves);
  const ids = cluster.query("SELECT id FROM matches WHERE seq > 0").split("\n");
  for (const id of ids) {
    const verification = await (await fetch(`${cluster.url}api/matches/${id}/verification`)).json();
    assert.equal(verification.verdict, "verified", JSON.stringify({ id, verification }));
  }
  console.log(`All ${ids.length} matches verify.`);
  await cluster.stop();
})();
