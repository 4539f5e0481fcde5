// A puzzle: one position, and one move that is clearly best. With no number in the address, the first untried one.

import { createBoard, moveName, seatName, withGlyphs } from "../board/index.js";
import { button } from "../lib/controls.js";
import { h, refill, reveal } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { local, t } from "../lib/language.js";
import { setQuery, withQuery } from "../lib/navigation.js";
import { toast } from "../lib/overlays.js";
import { keepSoundAwake, play } from "../lib/sound.js";
import { showRules } from "../match/about.js";
import { studyLayout } from "../match/layout.js";
import { api, explain } from "../net/api.js";
import { gameInfo } from "../net/catalogue.js";
import { asPlayer } from "../net/guest.js";
import { tableOf } from "../parts/words.js";
import { addressOf } from "../study/source.js";
import { gradeName } from "../study/words.js";

/** @import { GameInfo, PuzzleInfo, PuzzleVerdict, PuzzleView } from "#protocol" */
/** @import { Child } from "../lib/dom.js" */

/** @param {PuzzleInfo} puzzle */
const linkTo = ({ game, number }) => withQuery(`#/puzzle/${game}`, { n: number });

/** @param {import("../lib/navigation.js").Visit} visit */
export async function render({ id, query, signal }) {
  /** @type {[GameInfo, PuzzleInfo[]]} */
  const [game, all] = await Promise.all([gameInfo(id), api("GET", `games/${id}/puzzles`)]);
  if (all.length === 0) {
    const none = t(
      "This game has no puzzles: bots found too few clear tactics in it.",
      "В этой игре задач нет: боты нашли в ней слишком мало явной тактики.",
    );
    return h("div", { class: "page narrow stack" }, h("h1", {}, local(game.title)), h("p", {}, none));
  }
  const number = Number(query.get("n")) || (all.find(({ solved }) => solved === undefined) ?? all[0]).number;
  const route = `games/${id}/puzzles/${number}`;
  /** @type {PuzzleView} */
  const puzzle = await api("GET", route);
  signal.throwIfAborted();
  const [isDaily, index, seat] = [
    query.has("today"),
    all.findIndex((it) => it.number === number),
    puzzle.view.turn ?? 0,
  ];
  setQuery({ n: number, today: isDaily ? 1 : "" });
  const table = { ...tableOf(game), orientation: seat };
  const start = {
    view: puzzle.view,
    legal: puzzle.legal,
    last: puzzle.last && { action: puzzle.last.action, seat: puzzle.last.by },
  };

  const [holder, words, choices] = [
    h("div"),
    h("div", { class: "now", role: "status" }),
    h("div", { class: "afterwards" }),
  ];
  const status = h("section", { class: "panel status" }, words);
  const list = h("nav", { class: "steps", "aria-label": t("This game's puzzles", "Задачи этой игры") });
  const board = createBoard(holder, { ...table, onAction: (action) => answer(action).catch(failed), onCue: play });

  /** @param {string} mood @param {string} headline @param {string} text @param {Child} buttons */
  function say(mood, headline, text, buttons) {
    status.dataset.mood = mood;
    refill(words, h("h2", {}, headline), " ", h("p", {}, withGlyphs(text, table.language)));
    refill(choices, buttons);
    const marks = new Map([
      [true, t("solved", "решена")],
      [false, t("missed", "не решена")],
    ]);
    refill(
      list,
      all.map((it, place) => {
        const label = [place + 1, gradeName(it.grade), it.solved !== undefined && marks.get(it.solved)]
          .filter(Boolean)
          .join(", ");
        const state = { "aria-current": it.number === number && "step", "data-solved": `${it.solved}` };
        return h("a", { href: linkTo(it), "aria-label": label, title: label, ...state }, place + 1);
      }),
    );
  }

  /** @param {unknown} error */
  function failed(error) {
    toast(explain(error));
    board.update(start);
  }

  /** With no action, the player gives up. @param {string} [action] @returns {Promise<void>} */
  async function answer(action) {
    /** @type {PuzzleVerdict} */
    const {
      correct,
      drawback,
      answer: best,
      after,
      position,
    } = await asPlayer(() => api("POST", route, { action }, { repeat: true }));
    all[index].solved ??= correct;
    if (!best || !after || !position) {
      const why = drawback ? `${moveName(table, { action: action ?? "" })} ${local(drawback)}. ` : "";
      board.update(start);
      return say("bad", t("Not that", "Не то"), why + t("There is a better move.", "Есть ход лучше."), giveUp());
    }
    board.update({ view: after, last: { action: best.action, seat }, animate: true });
    const next =
      [...all.slice(index + 1), ...all].find(({ solved }) => solved === undefined) ?? all[(index + 1) % all.length];
    const [href, label] = isDaily
      ? ["#/daily", t("Today's table", "Таблица дня")]
      : [linkTo(next), t("Next puzzle", "Следующая")];
    say(
      correct ? "good" : "plain",
      correct ? t("Yes!", "Верно!") : t("The answer", "Ответ"),
      `${moveName(table, best)} ${local(best.why)}.`,
      [
        h("a", { class: "button primary", href, "data-key": "answer" }, label),
        h("a", { class: "button", href: addressOf(position) }, t("Analyse", "Анализ")),
      ],
    );
    reveal(choices);
  }

  const giveUp = () => [
    button(t("Show the answer", "Показать ответ"), () => answer(), "", { "data-key": "answer" }),
    button([icon("book"), t("Rules", "Правила")], () => showRules(game, { ...puzzle, options: {} })),
  ];
  board.update(start);
  say(
    "urgent",
    t("Find the best move", "Найдите лучший ход"),
    t(`You play ${seatName(table, seat)}.`, `Ваша сторона: ${seatName(table, seat)}.`),
    giveUp(),
  );
  keepSoundAwake(signal);
  signal.addEventListener("abort", board.destroy);
  const which = isDaily
    ? t("Today's puzzle", "Задача дня")
    : t(`Puzzle ${index + 1} of ${all.length}`, `Задача ${index + 1} из ${all.length}`);
  const made = t(
    "Only the first try counts. Bots found and graded these.",
    "В зачёт идёт только первая попытка. Задачи нашли и оценили боты.",
  );
  return studyLayout(
    game,
    { goal: puzzle.goal, seats: 2 },
    {
      caption: `${which} · ${gradeName(puzzle.grade)}`,
      board: holder,
      beside: [status, h("div", { class: "prompts" }, choices)],
      aside: [h("section", { class: "panel stack" }, list, h("p", { class: "help" }, made))],
    },
  );
}
