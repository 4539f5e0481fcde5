// Steps through a match that is over. `at` in the address is the position, and `as` whose eyes see it.

import { createBoard, whatHappened, withGlyphs } from "../board/index.js";
import { button, iconButton, select } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { setQuery } from "../lib/navigation.js";
import { copy, shareLink } from "../lib/sharing.js";
import { keepSoundAwake, play } from "../lib/sound.js";
import { aboutTable } from "../match/about.js";
import { fairDeal } from "../match/fair-deal.js";
import { positions } from "../match/frames.js";
import { lastOf, standingLine, takenIn } from "../match/history.js";
import { tableLayout } from "../match/layout.js";
import { createMoves } from "../match/moves.js";
import { verdict, who } from "../match/result.js";
import { createSeats } from "../match/seats.js";
import { standings } from "../match/standings.js";
import { onStepKeys } from "../match/stepping.js";
import { createTaken } from "../match/taken.js";
import { viewTools } from "../match/view-tools.js";
import { api } from "../net/api.js";
import { gameInfo } from "../net/catalogue.js";
import { download } from "../net/file.js";
import { me } from "../net/session.js";
import { storyOf } from "../net/story.js";
import { seatOf, tableOf } from "../parts/words.js";
import { helpIn } from "../study/words.js";
import { tournamentPanel } from "../tournament/at-table.js";
import { sealedReplay } from "../tournament/sealed-replay.js";
import { embedButton } from "../watch/embedding.js";

/** @import { Visit } from "../lib/navigation.js" */
/** @import { GameInfo, MatchInfo, ToldEntry } from "#protocol" */
/** @import { MatchRecord } from "../net/types.js" */

const PAUSE_MS = 700;

/** @param {Visit} visit */
export async function render(visit) {
  /** @type {MatchInfo} */
  const info = await api("GET", `matches/${visit.id}`);
  const over = info.status === "finished" || info.status === "aborted";
  if (over && info.sealed && info.tournament) return sealedReplay(info, visit.signal);
  const isOpen = over && !info.sealed;
  const [game, record, story] = await Promise.all([
    gameInfo(info.game),
    isOpen && api("GET", `matches/${info.id}/record`),
    isOpen && storyOf(info.id),
  ]);
  visit.signal.throwIfAborted();
  if (story && record?.frames) return replay(game, { ...record, actions: story.entries }, record.frames, visit);
  location.replace(`#/match/${info.id}`);
  return h("div");
}

/** @param {GameInfo} game @param {MatchRecord} record @param {NonNullable<MatchRecord["frames"]>} frames @param {Visit} visit */
function replay(game, record, frames, { query, signal }) {
  const own = seatOf(record, me()?.id);
  const table = { ...tableOf(game, record), orientation: own ?? 0 };
  /** @type {[string, string][]} */
  const viewers = record.players.map((_, seat) => [`${seat}`, who(record, table, seat)]);
  viewers.unshift(["", t("Every face", "Все карты открыты")]);
  viewers.push(["spectators", t("Spectators", "Зрители")]);
  let viewer = viewers.find(([value]) => value === query.get("as"))?.[0] ?? "";
  let views = positions(frames, viewer);
  const end = views.length - 1;
  let at = -1;
  /** Stands for the run of automatic steps, while there is one. @type {object | undefined} */
  let run;

  const holder = h("div");
  const board = createBoard(holder, { ...table, onCue: play });
  const seats = createSeats(record.seats);
  const moves = createMoves(table, step);
  const taken = createTaken(table);
  const line = standingLine(game.board, record.actions);
  const story = h("div", { class: "now", role: "status" });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: end,
    "aria-label": t("Position", "Позиция"),
  });
  const tools = h("div", { class: "tools" });
  const ending = verdict(record, table, own);
  const analysis = h("a", { class: "button small" }, t("Analyse from here", "Анализ с этой позиции"));
  const review = h(
    "a",
    { class: "button small primary", href: `#/analysis/${record.id}?review=1` },
    t("Review", "Разбор"),
  );
  const help = [...helpIn(record), ...(record.hints_used ? [t("hints", "советы")] : [])];

  /** An entry less the faces that left the board unseen by the chosen viewer. @param {ToldEntry} entry */
  function asSeen(entry) {
    const [{ cells, hand }, { shown = [] }] = [views[entry.seq - 1], views[entry.seq]];
    const seen = (face = "") => [...Object.values(cells).flat(), hand, ...shown].some((it) => it?.face === face);
    return { ...entry, taken: entry.taken?.map((piece) => (seen(piece.face) ? piece : { ...piece, face: undefined })) };
  }

  /** @param {number} wanted */
  function show(wanted) {
    const animate = wanted === at + 1 && at >= 0;
    at = Math.min(Math.max(wanted, 0), end);
    const entry = record.actions[at - 1];
    const last = lastOf(entry);
    const headline = at === 0 ? t("The start", "Начало") : t(`Move ${at} of ${end}`, `Ход ${at} из ${end}`);
    const told = whatHappened(table, { last, before: views[at - 1], after: views[at] });
    const undone = entry && entry.action !== "takeback" && !line.includes(entry);
    refill(
      story,
      h("h2", {}, at === end ? ending.headline : headline),
      " ",
      h(
        "p",
        {},
        withGlyphs(told, table.language),
        undone && t(" This was taken back.", " Этот ход потом вернули."),
        at === end && ` ${ending.reason}`,
      ),
    );
    slider.valueAsNumber = at;
    seats.draw(record, table, views[at]);
    seats.showClocks(record, record.times[at - 1]?.remaining_ms);
    moves.mark(at);
    taken.show(takenIn(standingLine(game.board, record.actions.slice(0, at)).map(asSeen), at));
    drawTools();
    analysis.href = `#/analysis/${record.id}?seq=${at}`;
    setQuery({ at, as: viewer });
    return board.update({ view: views[at], last, animate: animate && at === wanted });
  }

  /** @param {number} wanted */
  function step(wanted) {
    run = undefined;
    show(wanted);
  }

  async function playOn() {
    const mine = {};
    run = mine;
    await show(at === end ? 0 : at + 1);
    while (at < end) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      if (run !== mine || signal.aborted) return;
      await show(at + 1);
    }
    if (run === mine && !signal.aborted) step(end);
  }

  /** @param {number} orientation */
  function turnTo(orientation) {
    table.orientation = orientation;
    board.configure({ orientation });
    seats.draw(record, table, views[at]);
  }

  function drawTools() {
    const [atStart, atEnd] = [at === 0, at === end].map((off) => ({ "aria-disabled": off && "true" }));
    const toggle = { "data-key": "run" };
    refill(
      tools,
      iconButton("first", t("To the start", "В начало"), () => step(0), atStart),
      iconButton("previous", t("Previous move", "Предыдущий ход"), () => step(at - 1), atStart),
      run
        ? iconButton("pause", t("Pause", "Пауза"), () => step(at), toggle)
        : iconButton("play", t("Play through", "Проиграть"), () => void playOn(), toggle),
      iconButton("next", t("Next move", "Следующий ход"), () => step(at + 1), atEnd),
      iconButton("last", t("To the end", "В конец"), () => step(end), atEnd),
    );
  }

  /** @param {string} chosen */
  function seeAs(chosen) {
    viewer = chosen;
    views = positions(frames, viewer);
    step(at);
    if (record.players[Number.parseInt(viewer, 10)]) turnTo(Number(viewer));
  }

  slider.addEventListener("input", () => step(slider.valueAsNumber));
  onStepKeys(
    { ArrowLeft: () => step(at - 1), ArrowRight: () => step(at + 1), Home: () => step(0), End: () => step(end) },
    signal,
  );
  keepSoundAwake(signal);
  signal.addEventListener("abort", board.destroy);
  moves.show(line);
  at = Math.trunc(Number(query.get("at"))) || 0;
  seeAs(viewer);
  const eyes = (frames.spectators || frames.seats) && select(t("Seen by", "Чьими глазами"), viewers, viewer, seeAs);
  return tableLayout(game, record, {
    look: "replay",
    board: holder,
    seats,
    beside: [
      moves.element,
      h("section", { class: "panel status" }, story),
      h("div", { class: "prompts" }, slider),
      tools,
      viewTools(board, table, turnTo),
    ],
    aside: [
      h(
        "section",
        { class: "panel stack" },
        h("h2", {}, ending.headline),
        h("p", {}, ending.reason),
        standings(record, table, own, views[end].retired),
        help.length > 0 &&
          h("p", { class: "help" }, `${t("Played with help", "Сыграно с помощью")}: ${help.join(", ")}.`),
        end > 0 && h("p", { class: "row" }, review, analysis),
        eyes,
        downloads(record, signal),
      ),
      taken.element,
      record.tournament && tournamentPanel(record, signal).element,
      fairDeal(record, signal),
      aboutTable(game, record),
    ],
  });
}

/** @param {MatchRecord} record @param {AbortSignal} signal */
function downloads({ id, game, seq }, signal) {
  /** @param {string} route @param {string} label @param {string} [name] */
  const file = (route, label, name) =>
    button([icon("download"), label], () => download(`api/matches/${id}/${route}`, name), "small");
  const sheet = seq > 0 && { chess: "pgn", draughts: "pdn" }[game];
  return h(
    "p",
    { class: "row" },
    button([icon("link"), t("Link to this position", "Ссылка на позицию")], () => copy(shareLink()), "small"),
    file("record", t("Record", "Запись"), `${game}-${id}.json`),
    sheet && file(sheet, sheet.toUpperCase()),
    embedButton(`replay/${id}`, signal),
  );
}
