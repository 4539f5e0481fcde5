// Which position of a live match is on show: the present one, or an earlier one of the line that stands.

import { moveName, seatName } from "../board/index.js";
import { toolButton, unless } from "../lib/controls.js";
import { t } from "../lib/language.js";
import { toast } from "../lib/overlays.js";
import { api, explain } from "../net/api.js";
import { standingLine } from "./history.js";

/** @import { Table } from "../board/types.js" */
/** @import { LiveMatch } from "./live.js" */

/** The arrows, Home and End step, unless a control has a use for them. @param {Record<string, () => void>} keys @param {AbortSignal} signal */
export function onStepKeys(keys, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const taken = event.target instanceof Element && event.target.closest("input, select, dialog");
    if (!Object.hasOwn(keys, event.key) || taken || event.defaultPrevented || event.altKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  addEventListener("keydown", onKey, { signal });
}

/** @param {LiveMatch} live @param {Table} table @param {() => void} moved @param {AbortSignal} signal */
export function createStepping(live, table, moved, signal) {
  const { history } = live;
  /** The `seq` on show, unless that is the present. @type {number | undefined} */
  let at;
  /** The `seq` that is being fetched. @type {number | undefined} */
  let awaited;
  /** The server cannot play the match again, so only what this page has seen can be shown. */
  let isLost = false;

  /** @param {number} seq */
  const canShow = (seq) => !isLost || history.has(seq);
  const line = () => history.entries && standingLine(table.kind, history.entries);
  const everyStop = () => [0, ...(line() ?? []).map(({ seq }) => seq)];
  /** The earlier positions that can be shown. */
  const stops = () => everyStop().slice(0, -1).filter(canShow);
  const earlier = () => stops().findLast((seq) => at === undefined || seq < at);

  /** @param {number} [seq] Anything but an earlier position means the present. */
  function go(seq) {
    const wanted = stops().find((stop) => stop === seq);
    const isFetching = awaited !== undefined;
    awaited = wanted !== undefined && !history.has(wanted) ? wanted : undefined;
    if (awaited !== undefined) return void (isFetching || recall());
    if (wanted === at) return;
    at = wanted;
    moved();
  }

  /** Fetches the positions from before this page was opened, and goes to the one that is wanted by then. */
  async function recall() {
    try {
      history.recall(await api("GET", `matches/${live.state.id}/positions`));
      isLost = awaited !== undefined && !history.has(awaited);
      if (signal.aborted || awaited === undefined) return;
      go(awaited);
      if (isLost) moved();
    } catch (error) {
      awaited = undefined;
      toast(explain(error));
    }
  }
  const back = () => go(earlier() ?? at);
  const on = () => go(stops().find((seq) => at !== undefined && seq > at));
  onStepKeys({ ArrowLeft: back, ArrowRight: on, Home: () => go(stops()[0]), End: () => go() }, signal);

  function whyNotBack() {
    if (earlier() !== undefined) return undefined;
    if (at === 0 || line()?.length === 0) return t("This is the start.", "Это начало партии.");
    return live.state.status === "playing"
      ? t("Earlier positions will be in the replay.", "Более ранние позиции будут в записи партии.")
      : t("Earlier positions are in the replay.", "Более ранние позиции есть в записи партии.");
  }

  return {
    line,
    go,
    canShow,
    /** The entry to mark in the move list. */
    marked: () => at ?? everyStop().at(-1) ?? 0,
    /** The earlier position on show, with words for it, unless a takeback has removed it. */
    past() {
      if (at !== undefined && !stops().includes(at)) at = undefined;
      if (at === undefined) return undefined;
      const [{ view, concealed }, entry] = [history.viewAt(at), history.entry(at)];
      const move = entry && `${seatName(table, entry.by)}, ${moveName(table, entry)}`;
      const words = [
        move
          ? t(`Looking back: ${move}.`, `Прошлая позиция: ${move}.`)
          : t("Looking back at the start.", "Начальная позиция."),
        concealed && t("Cards hidden since lie face down.", "Закрытые с тех пор карты не видны."),
      ];
      return { view, entry, words: words.filter(Boolean).join(" ") };
    },
    buttons: () => [
      toolButton("previous", t("Back", "Назад"), back, unless(whyNotBack())),
      toolButton(
        "next",
        t("Forward", "Вперёд"),
        on,
        unless(at === undefined && t("This is the present position.", "Это текущая позиция.")),
      ),
    ],
  };
}
