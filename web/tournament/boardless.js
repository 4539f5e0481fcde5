// A table that has no board to show: a tournament's that waits for its players or was never played, or one whose
// deal is sealed, as another player's deal of the day is too.

import { seatName } from "../board/index.js";
import { h, refill } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { every, setTitle } from "../lib/navigation.js";
import { toast } from "../lib/overlays.js";
import { aboutTable } from "../match/about.js";
import { toTodaysTable } from "../match/prompts.js";
import { verdict } from "../match/result.js";
import { nameLink, swatch } from "../match/seats.js";
import { standings } from "../match/standings.js";
import { explain } from "../net/api.js";
import { keepTrying } from "../net/retry.js";
import { join } from "../net/seating.js";
import { me } from "../net/session.js";
import { titleOf } from "../parts/options.js";
import { seatOf, sitterName, tableOf, termsText } from "../parts/words.js";
import { backToTournament, tournamentPanel } from "./at-table.js";
import { createCountdown, timeFace } from "./countdown.js";

/** @import { GameInfo, MatchState } from "#protocol" */
/** @import { Table } from "../board/types.js" */
/** @import { LiveMatch } from "../match/live.js" */

/** @param {MatchState} state @param {number | undefined} own */
function forfeit({ players, aborted, aborted_by }, own) {
  const seats = [...players.keys()];
  const absent = seats.filter((seat) => (aborted === "expired" ? players[seat]?.reserved : seat === aborted_by));
  if (absent.length === 0) return undefined;
  const names = absent.map((seat) => sitterName(players[seat])).join(", ");
  const reason =
    aborted === "expired"
      ? t(`Did not come: ${names}.`, `Неявка: ${names}.`)
      : t(`Out of the tournament: ${names}.`, `Вне турнира: ${names}.`);
  if (own === undefined) return { headline: t("Forfeited", "Партия не состоялась"), reason };
  return {
    headline: absent.includes(own)
      ? t("You forfeited this game", "Вам засчитано поражение")
      : t("You win by forfeit", "Вам засчитана победа"),
    reason,
  };
}

/** @param {MatchState} state @param {Table} table @param {number | undefined} own */
function words(state, table, own) {
  if (state.status === "playing") return { headline: t("In play", "Идёт партия"), reason: "" };
  if (state.status !== "waiting") return forfeit(state, own) ?? verdict(state, table, own);
  const reason = t(
    "The game starts when everyone is here. Whoever does not come in time forfeits.",
    "Партия начнётся, когда придут все. Кто не успеет, получит поражение.",
  );
  return { headline: t("Waiting for players…", "Ждём игроков…"), reason };
}

/** @param {MatchState} state */
function veilText({ tournament }) {
  return tournament
    ? t(
        "Every table of this round has the same deal, so the board, the moves and the chat are hidden until the last of them has finished.",
        "У всех столов этого тура одна раздача, поэтому доска, ходы и чат скрыты, пока не доиграет последний.",
      )
    : t(
        "The deal of the day is the same for everyone, so the board, the moves and the chat are hidden until its day ends.",
        "Раздача дня одна на всех, поэтому доска, ходы и чат скрыты до конца её дня.",
      );
}

/** @param {LiveMatch} live @param {GameInfo} game @param {AbortSignal} signal */
export function boardlessTable(live, game, signal) {
  const table = tableOf(game, live.state);
  const fixture = live.state.tournament ? tournamentPanel(live.state, signal) : undefined;
  const deadline = createCountdown(fixture?.now ?? Date.now, signal);
  const headline = h("div", { class: "stack", role: "status" });
  const [list, ending] = [h("div"), h("div", { class: "stack" })];
  const clocks = live.state.players.map(() => h("span", { class: "clock", role: "timer" }));
  const rows = live.state.players.map(() => h("span", { class: "grow" }));
  const seats = h(
    "ul",
    { class: "list" },
    rows.map((row, seat) => h("li", { class: "list-row" }, swatch(table, seat), row, clocks[seat])),
  );
  let joining = false;

  function tick() {
    const { clocks: read, status } = live.state;
    for (const [seat, clock] of clocks.entries()) {
      const runs = status === "playing" && read?.running === seat;
      clock.hidden = !read || (status !== "playing" && live.state.seq === 0);
      clock.classList.toggle("running", runs);
      refill(clock, timeFace((read?.remaining_ms[seat] ?? 0) - (runs ? performance.now() - live.clocksAt : 0)));
    }
  }

  function update() {
    const { state } = live;
    const [own, isWaiting] = [seatOf(state, me()?.id), state.status === "waiting"];
    if (isWaiting && state.players[own ?? -1]?.reserved && !joining) {
      joining = true;
      keepTrying(
        signal,
        () => join(state),
        (error) => toast(explain(error)),
      );
    }
    const said = words(state, table, own);
    refill(headline, h("h2", {}, said.headline), h("p", {}, said.reason));
    deadline.show(t("Time left to come", "Осталось ждать"), isWaiting ? state.join_by : undefined);
    for (const [seat, sitter] of state.players.entries()) {
      const presence = isWaiting && (sitter?.reserved ? t("not here yet", "ещё не за столом") : t("here", "за столом"));
      const notes = [
        state.seats > 1 && seatName(table, seat),
        seat === own && t("you", "вы"),
        sitter?.rating,
        presence,
      ];
      refill(
        rows[seat],
        h("strong", { class: "clip" }, nameLink(sitter)),
        h("span", { class: "help" }, notes.filter(Boolean).join(" · ")),
      );
    }
    refill(list, standings(state, table, own));
    const isVeiled = state.sealed && (state.status === "playing" || state.status === "finished" || state.seq > 0);
    refill(
      ending,
      isVeiled && h("p", { class: "note" }, veilText(state)),
      !(isWaiting && own !== undefined) && (fixture ? backToTournament(state) : toTodaysTable()),
    );
    fixture?.update(state);
    setTitle(`${said.headline} · ${titleOf(game, state)}`);
    tick();
  }

  every(250, signal, tick);
  update();
  const element = h(
    "div",
    { class: "page setup waiting boardless" },
    h(
      "div",
      { class: "setup-heading" },
      h("h1", {}, titleOf(game, live.state)),
      h("p", { class: "help" }, termsText(live.state)),
    ),
    h("div", { class: "panel stack" }, headline, deadline.element, seats, list, ending),
    h("div", { class: "stack preview-column" }, fixture?.element, aboutTable(game, live.state)),
  );
  return { element, update };
}
