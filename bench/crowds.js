// What a crowd costs the others, at full size, and how long a large Swiss takes to pair. Each runs on a server of its own.
const { once } = require("node:events");
const net = require("node:net");
const { setTimeout: sleep } = require("node:timers/promises");
const { many, scratch } = require("./machine.js");
const { median, start } = require("./server.js");

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const guest = (server) => server.api("POST", "guests", { name: "Guest" });

async function connect(server, token) {
  const socket = new WebSocket(`${server.base.replace("http", "ws")}ws`);
  await once(socket, "open");
  const send = (message) => socket.send(JSON.stringify(message));
  const heard = (wanted) =>
    new Promise((resolve) => {
      socket.onmessage = ({ data }) => wanted(JSON.parse(data)) && resolve(JSON.parse(data));
    });
  send({ type: "hello", token });
  return { socket, send, heard };
}

async function table(server, terms, players) {
  const { id } = await server.api("POST", "matches", terms, players[0].token);
  await server.api("POST", `matches/${id}/join`, {}, players[1].token);
  return id;
}

/** A Swiss at chess that so many guests have entered, with its organiser's token. */
async function swiss(server, entrants, more) {
  const { token } = await server.api("POST", "accounts", { name: "Organiser", password: "correct horse" });
  const terms = { name: "Open", format: "swiss", game: "chess", clock: { initial_ms: 3_600_000 }, no_show_ms: 600_000 };
  const { id } = await server.api("POST", "tournaments", { ...terms, ...more }, token);
  const path = `tournaments/${id}`;
  await many(entrants, async () => server.api("POST", `${path}/join`, {}, (await guest(server)).token));
  return { id, path, token };
}

/** Plays up to so many actions, and gives the wait for each. With no pause, each seat moves to and fro. */
async function play(server, terms, count, pause) {
  const players = await times(2, () => guest(server));
  const match = await table(server, terms, players);
  const seats = await times(2, (seat) => connect(server, players[seat].token));
  const all = (type) => times(2, (seat) => seats[seat].heard((message) => message.type === type));
  let next = all("state");
  for (const { send } of seats) send({ type: "watch", match });
  const [waits, backs] = [[], []];
  for (let heard = await next; waits.length < count && heard[0].status === "playing"; await sleep(pause)) {
    const seat = heard.findIndex(({ legal }) => legal);
    const { legal, seq } = heard[seat];
    const began = performance.now();
    next = all("diff");
    const action = !pause && legal.includes(backs[seat]) ? backs[seat] : legal[(seq * 7) % legal.length];
    backs[seat] = action.slice(2) + action.slice(0, 2);
    seats[seat].send({ type: "act", match, seq, action });
    heard = await next;
    waits.push(performance.now() - began);
  }
  seats[0].send({ type: "resign", match });
  await sleep(1000);
  return { match, waits };
}

const CASES = {
  async "50 sockets ask after unknown matches"(server) {
    const under = async (message) => {
      const crowd = await times(50, () => connect(server));
      const flood = setInterval(() => crowd.map(({ send }) => send(message())), 100);
      const { waits } = await play(server, { game: "chess" }, 60, 50);
      clearInterval(flood);
      for (const { socket } of crowd) socket.close();
      return median(waits);
    };
    return {
      ms_under_pings: await under(() => ({ type: "ping" })),
      ms_under_watches: await under(() => ({ type: "watch", match: crypto.randomUUID() })),
    };
  },

  async "40 sign up at once"(server) {
    await times(40, (index) => server.api("POST", "accounts", { name: `Pupil ${index}`, password: "correct horse" }));
    return { peak_mib: server.memory("VmHWM") };
  },

  async "40 verify a long match"(server) {
    const { match, waits } = await play(server, { game: "cards-92", options: { quiet_limit: 1000 } }, 2000, 0);
    const before = server.memory("VmRSS");
    await times(40, () => server.api("GET", `matches/${match}/verification`));
    return { entries: waits.length, more_mib: server.memory("VmHWM") - before };
  },

  async "3,000 idle connections, with 1,024 files"(server) {
    const idle = await many(3000, async () => {
      const socket = net.connect(new URL(server.base).port, "127.0.0.1").on("error", () => {});
      return once(socket, "connect").then(() => socket);
    });
    const began = performance.now();
    const { status } = await fetch(`${server.base}healthz`);
    for (const socket of idle) socket.destroy();
    return { healthz: status, ms: Math.round(performance.now() - began) };
  },

  async "a restart with 3,000 timed matches and 6,000 sockets"(server, file) {
    const players = await many(6000, () => guest(server));
    const terms = { game: "chess", clock: { initial_ms: 3_600_000 } };
    const matches = await many(3000, (index) => table(server, terms, players.slice(2 * index, 2 * index + 2)));
    await server.stop();
    const [again, began] = [await start(file), performance.now()];
    let closed = 0;
    const watch = async (index) => {
      await sleep(index / 2);
      const { socket, send, heard } = await connect(again, players[index].token);
      socket.onclose = () => closed++;
      send({ type: "watch", match: matches[index >> 1] });
      return (await heard(({ type }) => type === "state" || type === "error")).type;
    };
    const refused = (await times(6000, watch)).filter((type) => type === "error").length;
    const seconds = +((performance.now() - began) / 1000).toFixed(1);
    await sleep(3000);
    const found = { seconds, refused, closed, outages: again.log().split("an outage is over").length - 1 };
    await again.stop();
    return found;
  },

  async "a Swiss of 1,000"(server) {
    const terms = { rounds: 9, pause_ms: 0 };
    const { path, token } = await swiss(server, 1000, terms);
    const took = [];
    let last = () => server.api("POST", `${path}/start`, {}, token);
    for (let round = 1; round <= terms.rounds; round++) {
      const began = performance.now();
      await last();
      while ((await server.api("GET", path)).round < round) await sleep(5);
      took.push(Math.round(performance.now() - began));
      const [first, ...others] = (await server.api("GET", `${path}/rounds/${round}`)).tables;
      const rule = ({ number }) => {
        const places = [
          [1, 2],
          [2, 1],
          [1, 1],
        ][Math.floor(2.4 * Math.random())];
        return server.api("PUT", `${path}/tables/${number}/result`, { places }, token);
      };
      await many(others.length, (index) => rule(others[index]));
      last = () => rule(first);
    }
    return { ms_by_round: took };
  },

  async "5,000 follow a tournament of 100"(server) {
    const { id, path, token } = await swiss(server, 100);
    await server.api("POST", `${path}/start`, {}, token);
    const [crowd, found, isView] = [[], {}, ({ type }) => type === "tournament"];
    let table = 0;
    for (const size of [1, 5000]) {
      await many(size - crowd.length, async () => {
        const follower = await connect(server);
        follower.send({ type: "follow", tournament: id });
        await follower.heard(isView);
        crowd.push(follower);
      });
      const [turns, cpu, results] = [await server.storeTurns(), server.cpuSeconds(), 8];
      for (let made = 0; made < results; made++) {
        const told = Promise.all(crowd.map(({ heard }) => heard(isView)));
        await server.api("PUT", `${path}/tables/${++table}/result`, { places: [1, 2] }, token);
        await Promise.all([told, sleep(2000)]);
      }
      found[size] = {
        turns_for_a_result: ((await server.storeTurns()) - turns) / results,
        cpu_ms_for_a_result: Math.round((1000 * (server.cpuSeconds() - cpu)) / results),
      };
    }
    return found;
  },
};

(async () => {
  for (const [index, [name, run]] of Object.entries(CASES).entries()) {
    if (!name.includes(process.argv[3] ?? "")) continue;
    const file = `${scratch}/${index}.db`;
    const server = await start(file, {
      quotas: index < 2 ? "on" : "off",
      files: name.includes("files") ? 1024 : "hard",
    });
    console.log(name, JSON.stringify(await run(server, file)));
    await server.stop();
  }
  process.exit();
})();
