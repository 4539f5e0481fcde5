// What a player is told at their own table, one note at a time: a hint, the coach's tips and warnings, and word that
// a patience is lost.

import { moveName, withGlyphs } from "../board/index.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { local, t } from "../lib/language.js";
import { openDialog } from "../lib/overlays.js";
import { recall, remember } from "../lib/storage.js";
import { api } from "../net/api.js";
import { rulesSection } from "../parts/rules-text.js";

/** @import { Coaching, GameInfo, Hint, Tip } from "#protocol" */
/** @import { Board, Table } from "../board/types.js" */
/** @import { LiveMatch } from "../match/live.js" */

/** A coach who has not answered by then lets the move go. */
const TO_ANSWER_MS = 3000;

/** The rules that this browser has been told. @returns {string[]} */
const told = () => recall("told", []);

/**
 * @param {LiveMatch} live @param {GameInfo} game @param {Table} table
 * @param {{board: Board, draw: () => void, offerAgain: () => void}} page `offerAgain` gives the board its actions back.
 */
export function createAdvice(live, game, table, { board, draw, offerAgain }) {
  /** @type {{seq: number, text: string, buttons: () => HTMLElement[], cells?: string[]} | undefined} */
  let note;
  /** The `seq` that was last asked about. */
  let asked = -1;
  /** How many takebacks there had been when the patience was last called lost. */
  let lostAfter = -1;
  /** The solver is asked about one position at a time, however quickly the player moves. @type {Promise<unknown>} */
  let solving = Promise.resolve();
  const route = (/** @type {string} */ verb) => `matches/${live.state.id}/${verb}`;
  const isCoached = () => Boolean(live.state.allows?.coach && recall("coach", true));
  const takebacks = () => live.history.entries?.filter(({ action }) => action === "takeback").length ?? 0;

  /** @param {typeof note} next */
  function show(next) {
    if (next && next.seq !== live.state.seq) return;
    if (note?.cells || next?.cells) board.ring(next?.cells ?? []);
    note = next;
    draw();
  }

  /** @param {string} label @param {() => unknown} [work] */
  const closing = (label, work, look = "", attributes = {}) =>
    button(
      label,
      () => {
        show(undefined);
        return work?.();
      },
      `small ${look}`,
      attributes,
    );

  /** @param {number} seq @param {Tip[]} tips */
  function teach(seq, tips) {
    const tip = tips.find(({ rule }) => !told().includes(rule));
    if (!tip || note?.seq === seq) return;
    const onward = () => {
      remember("told", [...told(), tip.rule]);
      teach(seq, tips);
    };
    show({
      seq,
      text: local(tip.text),
      cells: tip.cells,
      buttons: () => [closing(t("Got it", "Понятно"), onward, "primary")],
    });
  }

  /** The game's own rules come first, from its page. */
  async function introduce() {
    remember("told", [...told(), game.id]);
    const ready = button(t("Let's play", "Играем"), () => dialog.close(), "primary");
    const coach = t(
      "This is your first game of it, so a coach will explain the rest as it comes up, and stop you before a blunder.",
      "Это ваша первая партия, поэтому остальное тренер объяснит по ходу дела и остановит вас перед грубой ошибкой.",
    );
    const goal = live.state.goal && h("p", {}, h("strong", {}, local(live.state.goal)));
    const text = await rulesSection(game, live.state.options);
    const dialog = openDialog(
      local(game.title),
      [goal, text, h("p", { class: "help" }, coach), h("p", {}, ready)],
      "wide",
    );
  }

  /** @param {number} seq */
  async function lookAhead(seq) {
    if (isCoached()) {
      if (!told().includes(game.id)) await introduce();
      teach(seq, (await api("POST", route("coach"))).tips);
    }
    const { solvable, allows } = live.state;
    if (solvable && allows?.hints && seq > 0) solving = solving.then(() => warnIfLost(seq)).catch(() => {});
  }

  /** @param {number} seq */
  async function warnIfLost(seq) {
    if (seq !== live.state.seq || live.legal.length === 0 || lostAfter === takebacks()) return;
    if ((await api("POST", route("outlook"))).outlook !== "unsolvable" || seq !== live.state.seq) return;
    lostAfter = takebacks();
    const undo = () => [
      closing(t("Undo", "Вернуть"), () => live.offer("takeback"), "primary"),
      closing(t("Play on", "Дальше")),
    ];
    show({ seq, text: t("No solution is left from here.", "Отсюда пасьянс уже не сойдётся."), buttons: undo });
  }

  return {
    /** To be called whenever the table is drawn. It gives the note to show, if there is one. */
    update() {
      const { seq } = live.state;
      if (asked !== seq && live.legal.length > 0) {
        asked = seq;
        // The game goes on as well without it.
        lookAhead(seq).catch(() => {});
      }
      if (note?.seq !== seq || live.legal.length === 0) return undefined;
      const text = h("p", {}, withGlyphs(note.text, table.language));
      return h("div", { class: "note prompt advice" }, text, h("div", { class: "row" }, note.buttons()));
    },

    async hint() {
      /** @type {Hint} */
      const hint = await api("POST", route("hint"));
      if (hint.seq !== live.state.seq) return;
      const doubt = {
        solvable: "",
        unsolvable: t("No solution is left. For the score: ", "Пасьянс уже не сойдётся. Ради счёта: "),
        unknown: t("The solver found no solution. A fair move: ", "Решения решатель не нашёл. Неплохой ход: "),
      }[hint.outlook ?? "solvable"];
      const text = `${doubt}${moveName(table, hint)}${hint.why ? ` ${local(hint.why)}` : ""}.`;
      // By its key, the keyboard goes back to the button that asked.
      show({ seq: hint.seq, text, buttons: () => [closing(t("OK", "Ясно"), undefined, "", { "data-key": "hint" })] });
      board.hint(hint.action);
    },

    /** Plays an action, unless the coach calls it a blunder and the player thinks again. @param {string} action */
    async act(action) {
      const { seq } = live.state;
      if (!isCoached() || live.legal.length < 2) return live.act(action);
      /** @type {Partial<Coaching> | undefined} */
      const answer = await Promise.race([
        api("POST", route("coach"), { action }).catch(() => undefined),
        new Promise((resolve) => setTimeout(resolve, TO_ANSWER_MS)),
      ]);
      if (seq !== live.state.seq) return;
      if (!answer?.warning) return live.act(action);
      offerAgain();
      const buttons = () => [
        closing(t("Take it back", "Вернуть"), undefined, "primary"),
        closing(t("Play it", "Сыграть"), () => live.act(action)),
      ];
      show({ seq, text: `${moveName(table, { action })} ${local(answer.warning)}.`, buttons });
    },
  };
}
