// Starts embed.html: one board for another site's page, at `#/match/ID`, `#/replay/ID?at=N` or `#/watch/GAME`.

import { h } from "../lib/dom.js";
import { language, local, speak, t } from "../lib/language.js";
import { api, explain, isOutage } from "../net/api.js";
import { gallery } from "../net/catalogue.js";
import { keepTrying } from "../net/retry.js";
import { onConnection, startSocket } from "../net/socket.js";
import { channel } from "../watch/channel.js";
import { miniBoard } from "../watch/mini-board.js";
import { recording } from "../watch/recording.js";

/** @import { MatchInfo } from "#protocol" */
/** @import { MatchRecord } from "../net/types.js" */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
const [[page, id = ""], query] = [path.split("/").map(encodeURIComponent), new URLSearchParams(search)];
const { signal } = new AbortController();

async function board() {
  if (page === "watch") return channel(id, signal).element;
  /** @type {MatchInfo} */
  const info = await api("GET", `matches/${id}`);
  const game = (await gallery()).find((one) => one.id === info.game);
  if (game) document.title = local(info.title ?? game.title);
  /** @type {MatchRecord | undefined} */
  const record = info.status === "finished" && !info.sealed ? await api("GET", `matches/${id}/record`) : undefined;
  if (!game || !record?.frames) return miniBoard(info.id, signal);
  const first = Number.parseInt(query.get("at") ?? "", 10);
  return recording(game, record, record.frames, Number.isNaN(first) ? Number.POSITIVE_INFINITY : first);
}

const [lang, theme] = [query.get("lang"), query.get("theme")];
if (lang === "en" || lang === "ru") speak(lang);
if (theme === "dark" || theme === "light") document.documentElement.dataset.theme = theme;
document.documentElement.lang = language();

const open = h("a", { href: `#/${page}/${id}` }, t("Open the full board", "Открыть целиком"));
const state = h("span", { role: "status" });
const foot = h("p", { class: "spread help" }, open, state);
// Every link leads out of the frame, to the site's own page.
main.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (link) Object.assign(link, { href: `./${link.hash}`, target: "_blank" });
});
addEventListener("hashchange", () => location.reload());
onConnection((connected) => state.replaceChildren(connected ? "" : t("No connection", "Нет связи")));
startSocket();
keepTrying(
  signal,
  async () => main.replaceChildren(await board(), foot),
  (error) => main.replaceChildren(h("p", { class: "empty" }, explain(error)), isOutage(error) ? "" : foot),
);
