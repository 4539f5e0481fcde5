// The analysis board's move list: the main line, with each variation after the move that it stands in for.

import { moveName } from "../board/index.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { swatch } from "../match/seats.js";

/** @import { Table } from "../board/types.js" */
/** @import { Node } from "./tree.js" */

/** @param {Table} table @param {(node: Node) => void} choose */
export function createLines(table, choose) {
  const title = t("Moves", "Ходы");
  const list = h("div", { class: "lines", role: "group", tabindex: 0, "aria-label": title });

  /**
   * A line from its first node, which is not the root.
   * @param {Node} first @param {number} round The number of the round before it. @param {Node} current
   * @returns {(HTMLElement | false)[]}
   */
  function line(first, round, current) {
    /** @type {(HTMLElement | false)[]} */
    const parts = [];
    let number = round;
    for (let node = first; node; node = node.next[0]) {
      const { by, parent, action } = node;
      const [here, before] = [node, number];
      /** @type {boolean} */
      const opens = by !== undefined && (parent?.by === undefined || by < parent.by || table.seats === 1);
      if (opens) number++;
      const marked = { "aria-current": node === current && "step", "data-action": action };
      parts.push(
        opens && h("span", { class: "help" }, `${number}.`),
        table.seats > 1 && by !== undefined && (table.seats > 2 || node === first) && swatch(table, by),
        h("button", { class: "move", tabindex: -1, onclick: () => choose(here), ...marked }, moveName(table, node)),
        node.comment !== undefined && h("span", { class: "comment" }, node.comment),
      );
      const others = parent?.next[0] === node ? parent.next.slice(1) : [];
      parts.push(...others.map((other) => h("div", { class: "variation" }, line(other, before, current))));
    }
    return parts;
  }

  return {
    element: h("section", { class: "panel move-list" }, h("h2", {}, title), list),
    /** @param {Node} root @param {Node} current */
    show(root, current) {
      const none = h("span", { class: "help" }, t("Make a move for any side.", "Сделайте ход за любую сторону."));
      list.replaceChildren(h("div", {}, root.next[0] ? line(root.next[0], 0, current) : none));
      const item = list.querySelector("[aria-current]");
      if (item instanceof HTMLElement) list.scrollTo({ top: item.offsetTop - list.clientHeight / 2 });
    },
  };
}
