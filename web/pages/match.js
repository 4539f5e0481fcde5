// One address serves a match all its life: waiting, in play and over, to its players and to anyone who watches.

import { callBack } from "../lib/attention.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { focusHeading, go } from "../lib/navigation.js";
import { toast } from "../lib/overlays.js";
import { keepSoundAwake, play } from "../lib/sound.js";
import { follow } from "../match/follow.js";
import { playingTable } from "../match/playing.js";
import { waitingTable } from "../match/waiting.js";
import { api, explain, Refusal } from "../net/api.js";
import { gameInfo } from "../net/catalogue.js";
import { boardlessTable } from "../tournament/boardless.js";

/** @param {import("../lib/navigation.js").Visit} visit */
export async function render({ id, signal }) {
  /** @type {import("#protocol").MatchInfo} */
  const info = await api("GET", `matches/${id}`);
  const [game, live] = await Promise.all([gameInfo(info.game), follow(info.id, signal)]);
  signal.throwIfAborted();
  keepSoundAwake(signal);
  const page = h("div", { "data-titled": true });
  let stage = new AbortController();
  let shown = live.state;
  let current = open();
  signal.addEventListener("abort", () => stage.abort());

  function open() {
    const { view, tournament, sealed } = live.state;
    const table = (view ? playingTable : tournament || sealed ? boardlessTable : waitingTable)(
      live,
      game,
      stage.signal,
    );
    page.replaceChildren(table.element);
    return table;
  }

  live.onChange = (change) => {
    const [before, now] = [shown, live.state];
    shown = now;
    if (change.kind === "refused") toast(explain(new Refusal(change.failure)));
    if (change.kind === "lapsed")
      toast(t("Too late: the position or the offer had changed.", "Поздно: позиция или предложение уже изменились."));
    // Only a rematch agreed just now is followed, or Back could never return here. A first leg's result is read first.
    if (now.rematch && !before.rematch && now.seat === before.seat && now.leg !== 1)
      return go(`#/match/${now.rematch}`);
    const started = !before.view && now.view;
    if (!started && (!now.view || now.seat === before.seat)) return current.update(change);
    stage.abort();
    stage = new AbortController();
    current = open();
    // A sealed table gains its board when it is long over.
    if (!started || before.status !== "waiting") return;
    scrollTo(0, 0);
    focusHeading(page);
    play("notice");
    callBack(t("The game has started", "Партия началась"), `#/match/${now.id}`);
  };
  return page;
}
