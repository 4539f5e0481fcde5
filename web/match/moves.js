// The move list: a line for each round, and in it each seat's turn.

import { moveName, seatName } from "../board/index.js";
import { hasTokens } from "../board/seats.js";
import { h, spoken } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { isEnding } from "./history.js";
import { swatch } from "./seats.js";

/** @import { ToldEntry as Entry } from "#protocol" */
/** @import { Table } from "../board/types.js" */

/**
 * @param {Table} table
 * @param {(seq: number) => void} choose
 * @param {(seq: number) => boolean} [canChoose] Whether an entry is a button.
 */
export function createMoves(table, choose, canChoose = () => true) {
  const title = t("Moves", "Ходы");
  const list = h("ol", { class: "moves", tabindex: 0, "aria-label": title });
  /** By `seq`, in order. @type {Map<number, HTMLElement>} */
  const items = new Map();
  /** The seats that have had a turn in the last round. @type {number[]} */
  let round = [];

  /** Seats move in the order of their numbers, except after a roll-off. @param {number} seat */
  const opensRound = (seat) => (hasTokens(table) ? round.includes(seat) : round.some((other) => other >= seat));

  /** @param {Entry} entry */
  function add(entry) {
    const { seq, by } = entry;
    const ending = isEnding(entry);
    const goesOn =
      table.seats > 1 && round.at(-1) === by && !list.lastElementChild?.lastElementChild?.matches(".ending");
    if (ending || !goesOn) {
      if (!list.firstChild || (!ending && opensRound(by))) {
        round = [];
        list.append(h("li"));
      }
      if (!ending) round.push(by);
      const second = table.seats === 2 && by === 1 && !hasTokens(table);
      const look = ending ? "turn ending" : second ? "turn second" : "turn";
      list.lastElementChild?.append(h("span", { class: look }, swatch(table, by), spoken(`${seatName(table, by)}: `)));
    }
    const label = moveName(table, entry);
    // The arrow keys step through the game, so hundreds of these need not be stops for Tab.
    const item = canChoose(seq)
      ? h("button", { class: "move", tabindex: -1, onclick: () => choose(seq) }, label)
      : h("span", { class: "move" }, label);
    list.lastElementChild?.lastElementChild?.append(item);
    items.set(seq, item);
  }

  return {
    element: h("section", { class: "panel move-list" }, h("h2", {}, title), list),
    /** @param {Entry[] | undefined} line The entries that stand, unless they have yet to come. */
    show(line) {
      list.dataset.empty = line ? t("No moves yet", "Ходов пока нет") : t("Loading the moves…", "Загружаем ходы…");
      if (![...items.keys()].every((seq, index) => line?.[index]?.seq === seq)) {
        list.replaceChildren();
        items.clear();
        round = [];
      }
      line?.slice(items.size).forEach(add);
    },
    /** Marks an entry and scrolls the list, but never the page, to it. @param {number} seq */
    mark(seq) {
      const [item, marked] = [items.get(seq), list.querySelector("[aria-current]")];
      if (item === marked) return;
      marked?.removeAttribute("aria-current");
      item?.setAttribute("aria-current", "step");
      if (item || seq === 0)
        requestAnimationFrame(() => list.scrollTo({ top: item ? item.offsetTop - list.clientHeight / 2 : 0 }));
    },
  };
}
