// The viewer's own part in a tournament: joining, their table, pausing and leaving.

import { button, field, form } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { signInAddress } from "../lib/navigation.js";
import { confirmed } from "../lib/overlays.js";
import { unsettle } from "../lib/steady.js";
import { asPlayer, takeName } from "../net/guest.js";
import { hasAccount } from "../net/session.js";
import { guestWarning } from "../parts/guest-warning.js";
import { nicknameInput } from "../parts/nickname.js";
import { isByDays, number } from "./words.js";

/** @import { LiveTournament } from "./live.js" */

/** @param {LiveTournament} live */
export function placeText({ me: own, info }) {
  if (!own?.line || !own.results?.some(({ kind }) => kind !== "pending")) return "";
  return t(
    `Your place: ${own.rank} of ${info.entrants}. Points: ${number(own.points)}.`,
    `Ваше место: ${own.rank} из ${info.entrants}. Очки: ${number(own.points)}.`,
  );
}

/** Why the viewer cannot be paired any more, if that is so. @param {LiveTournament} live */
function whyClosed({ info, me: own }) {
  if (own?.state === "removed")
    return t("You have been removed from this tournament.", "Вас исключили из этого турнира.");
  if (info.status !== "playing" || own?.state === "playing") return undefined;
  if (info.format === "round_robin" && !own?.line)
    return t("Entries closed at the start.", "Запись закрылась с началом турнира.");
  return info.round === info.rounds ? t("The last round has begun.", "Последний тур уже начался.") : undefined;
}

/** What comes next for the viewer. @param {LiveTournament} live */
export function outlook(live) {
  const { info, me: own } = live;
  if (live.isOver) return "";
  const closed = whyClosed(live);
  if (closed || !own) return closed ?? "";
  if (own.state === "paused")
    return t(
      "You missed a table, so you are not being paired.",
      "Вы пропустили партию, и вам не подбирают соперников.",
    );
  if (own.state === "withdrawn") return t("You are not being paired.", "Вам не подбирают соперников.");
  if (own.match) return t("You have a game to play.", "Вас ждёт партия.");
  const hasBye = own.results?.some(({ round, kind }) => kind === "bye" && round === info.round) && !info.next_round_at;
  const bye = hasBye ? t("You have a bye in this round. ", "В этом туре вы свободны. ") : "";
  if (info.round > 0 && info.round === info.rounds)
    return bye + t("There are no more rounds.", "Больше туров не будет.");
  const next = isByDays(info)
    ? t("You are in. You will be told when your table is ready.", "Вы участвуете. Мы сообщим, когда стол будет готов.")
    : t(
        "You are in. Keep this site open, and it will take you to your table.",
        "Вы участвуете. Не закрывайте сайт: он сам приведёт вас за стол.",
      );
  return bye + next;
}

/** @param {LiveTournament} live */
export function takingPart(live) {
  const words = h("p", { role: "status" });
  const actions = h("div", { class: "stack" });
  const name = nicknameInput();
  /** What the controls were last drawn for, so that typing is not disturbed. @type {string | undefined} */
  let drawnFor;
  const isArena = () => live.info.format === "arena" && live.info.status === "playing";
  const join = () => asPlayer(() => live.ask("POST", "join", {}));

  async function enter() {
    if (!hasAccount()) await takeName(name.value.trim());
    await join();
  }

  async function leave() {
    const forfeits = t(
      "A game that has begun goes on, and one that is waiting for you is forfeited.",
      "Начатая партия продолжится, а за ещё не начатую вам засчитают поражение.",
    );
    const misses = t(
      "You score nothing in the rounds that you miss. You keep your points, and can come back.",
      "За пропущенные туры очков не будет. Набранные сохранятся, и вы сможете вернуться.",
    );
    const consequence = live.me?.match ? forfeits : live.info.status === "playing" && !isArena() && misses;
    const question = t("Stop being paired?", "Больше не подбирать соперников?");
    if (!consequence || (await confirmed(question, consequence, leaveLabel()))) await live.ask("POST", "leave", {});
  }

  const leaveLabel = () => (isArena() ? t("Take a break", "Сделать перерыв") : t("Withdraw", "Выйти из турнира"));

  function controls() {
    const { me: own, info } = live;
    const key = { "data-key": "submit" };
    const table =
      own?.match &&
      own.state !== "removed" &&
      h("a", { class: "button primary", href: `#/match/${own.match}` }, t("To your table", "К вашему столу"));
    if (live.isOver || whyClosed(live)) return [table];
    if (own?.state === "playing") {
      const hasMore = info.round === 0 || info.round !== info.rounds;
      return [h("div", { class: "row" }, table, hasMore && button(leaveLabel(), leave, "", key)), guestWarning()];
    }
    if (own)
      return [h("div", { class: "row" }, table, button(t("Join again", "Вернуться в турнир"), join, "primary", key))];
    if (info.rated && !hasAccount()) {
      return [
        h(
          "a",
          { class: "button primary", href: signInAddress() },
          t("Sign in to play for a rating", "Войти, чтобы играть на рейтинг"),
        ),
      ];
    }
    const fields = [!hasAccount() && field(t("Your name", "Ваше имя"), name)];
    return [form(fields, t("Join", "Участвовать"), enter, live.isMine ? "" : "primary large")];
  }

  function draw() {
    const { me: own, info } = live;
    refill(words, [placeText(live), outlook(live)].filter(Boolean).join(" "));
    const stage = JSON.stringify([
      live.isOver,
      whyClosed(live),
      own && [own.state, own.match, isArena(), info.round === info.rounds],
    ]);
    if (stage === drawnFor) return;
    actions.replaceChildren();
    refill(actions, ...controls());
    if (drawnFor) unsettle(actions);
    drawnFor = stage;
  }

  return { element: h("div", { class: "stack taking-part" }, words, actions), draw };
}
