// A table before its start: who is there, the link to send, and the host's choices.

import { picture, seatName } from "../board/index.js";
import { canNotify } from "../lib/attention.js";
import { button, field, form, iconButton, segments } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { local, t } from "../lib/language.js";
import { go, setTitle, signInAddress } from "../lib/navigation.js";
import { toast } from "../lib/overlays.js";
import { copyField, shareLink } from "../lib/sharing.js";
import { unsettle } from "../lib/steady.js";
import { recall, remember } from "../lib/storage.js";
import { api, explain } from "../net/api.js";
import { preview } from "../net/catalogue.js";
import { takeName } from "../net/guest.js";
import { keepTrying } from "../net/retry.js";
import { join } from "../net/seating.js";
import { hasAccount, me } from "../net/session.js";
import { site } from "../net/site.js";
import { guestWarning } from "../parts/guest-warning.js";
import { nicknameInput } from "../parts/nickname.js";
import { notifyBox } from "../parts/notify-box.js";
import { goalLine, likeTable, titleOf } from "../parts/options.js";
import { clockText, levels, seatOf, sitterName, sittersOf, tableOf, termsText } from "../parts/words.js";
import { aboutTable } from "./about.js";
import { verdict } from "./result.js";
import { nameLink, swatch } from "./seats.js";

/** @import { GameInfo, Level } from "#protocol" */
/** @import { Change, LiveMatch } from "./live.js" */

/** @typedef {{seated: boolean, invited: boolean, free: boolean, removed: boolean, early: boolean, over: boolean}} Stage */

/** @param {LiveMatch} live @param {GameInfo} game @param {AbortSignal} signal */
export function waitingTable(live, game, signal) {
  const { id, options, clock, odds_ms } = live.state;
  const table = tableOf(game, live.state);
  const headline = h("div", { class: "stack", role: "status" });
  const list = h("ul", { class: "list" });
  const invitation = h("div", { class: "stack" });
  const actions = h("div", { class: "stack" });
  const board = h("div", { class: "preview" });
  const name = nicknameInput();
  /** @type {Level} */
  let level = recall("bot level", "medium");
  let fewest = table.seats;
  let joining = false;
  let removed = false;
  /** What the two sets of controls were last drawn for, so that typing there is not disturbed. */
  let [firstFor, drawnFor] = ["", ""];

  /** @param {"POST" | "PUT" | "DELETE"} method @param {string} path @param {object} [body] */
  const ask = (method, path, body) => api(method, `matches/${id}/${path}`, body);
  /** @param {"abort" | "leave"} how */
  const quit = (how) => ask("POST", how).then(() => go("#/"));
  const isHost = () => live.state.host !== undefined && live.state.host === me()?.id;

  async function sit() {
    if (!hasAccount()) await takeName(name.value.trim());
    await join(live.state);
    live.refresh();
  }

  /** @param {number} seat */
  function seatRow(seat) {
    const sitter = sittersOf(live.state)[seat];
    const mine = sitter?.player && sitter.player.id === me()?.id;
    const notes = [
      seatName(table, seat),
      mine && t("you", "вы"),
      sitter?.rating,
      odds_ms && clockText({ ...clock, initial_ms: odds_ms[seat] }),
      sitter?.reserved && t("invited", "приглашение"),
    ];
    const remove = `${t("Remove", "Убрать")}: ${sitterName(sitter)}`;
    const manages = isHost() && live.state.status === "waiting";
    return h(
      "li",
      { class: "list-row" },
      swatch(table, seat),
      h(
        "span",
        { class: "grow" },
        h(sitter ? "strong" : "span", { class: "clip" }, nameLink(sitter)),
        h("span", { class: "help" }, notes.filter(Boolean).join(" · ")),
      ),
      manages &&
        !sitter &&
        !live.state.rated &&
        button(t("Seat a bot", "Посадить бота"), () => ask("PUT", `seats/${seat}`, { level }), "small", {
          "data-key": seat,
        }),
      manages &&
        sitter &&
        !mine &&
        iconButton("close", remove, () => ask("DELETE", `seats/${seat}`), { "data-key": seat }),
    );
  }

  /** What to do first. It stands above the seats, where a phone shows it however many they are. @param {Stage} stage */
  function firstStep({ seated, invited, free, removed, over }) {
    if (over || removed)
      return h("a", { class: "button primary", href: likeTable(live.state) }, t("New table", "Новый стол"));
    if (invited) {
      return h(
        "div",
        { class: "row" },
        button(t("Accept", "Принять"), () => join(live.state), "primary large"),
        button(t("Decline", "Отклонить"), () => quit("leave"), "large"),
      );
    }
    const guest = !hasAccount();
    const signIn = h(
      "a",
      { class: "button primary", href: signInAddress() },
      live.state.rated
        ? t("Sign in to play for a rating", "Войти, чтобы играть на рейтинг")
        : t("Sign in to play", "Войти, чтобы играть"),
    );
    const sitDown =
      (live.state.rated || !site().guests) && guest
        ? signIn
        : form(
            [guest && field(t("Your name", "Ваше имя"), name)],
            t("Take a seat", "Сесть за стол"),
            sit,
            "primary large",
          );
    const link = copyField(t("Send this link to a friend", "Отправьте эту ссылку другу"), shareLink());
    return free && [(seated || isHost()) && link, !seated && sitDown];
  }

  /** @param {Stage} stage */
  function choices({ seated, invited, free, early, over }) {
    if (over || invited) return [];
    const share = () => navigator.share({ title: local(game.title), url: shareLink() }).catch(() => {});
    return [
      free &&
        isHost() &&
        !live.state.rated &&
        segments(t("A bot's strength", "Сила бота"), levels(), level, (chosen) => {
          level = chosen;
          remember("bot level", chosen);
        }),
      h(
        "div",
        { class: "row" },
        free && seated && "share" in navigator && button(t("Share", "Поделиться"), share),
        isHost() &&
          early &&
          button(t("Start with those here", "Начать с теми, кто есть"), () => ask("POST", "start"), "primary"),
        isHost()
          ? button(t("Cancel the table", "Отменить стол"), () => quit("abort"))
          : seated && button(t("Leave", "Уйти"), () => quit("leave")),
      ),
      (seated || isHost()) && canNotify && notifyBox(t("Notify me when it starts", "Уведомить, когда начнётся")),
      seated && guestWarning(),
    ];
  }

  /** @param {Change} [change] */
  function update(change) {
    const { state } = live;
    removed ||= change?.kind === "alert" && change.alert.kind === "removed";
    const seat = seatOf(state, me()?.id);
    const over = state.status !== "waiting";
    const reserved = !over && Boolean(state.players[seat ?? -1]?.reserved);
    // A pairing, a rematch or one's own table has been asked for already. A challenge has not.
    const invited = reserved && state.host !== undefined && !isHost();
    if (reserved && !invited && !joining) {
      joining = true;
      keepTrying(
        signal,
        () => join(state),
        (error) => toast(explain(error)),
      );
    }
    const present = state.players.filter((sitter) => sitter && !sitter.reserved).length;
    const stage = {
      seated: seat !== undefined,
      invited,
      free: state.players.includes(null),
      removed,
      early: present >= fewest,
      over,
    };
    const ended = over ? verdict(state, table, seat) : undefined;
    const asks = invited
      ? seatOf(state, state.host) === undefined
        ? t("A seat is kept for you", "Для вас держат место")
        : t("You are challenged", "Вас вызывают на игру")
      : removed
        ? t("The host has removed you from this table", "Хозяин стола убрал вас из-за него")
        : stage.free && !stage.seated && !isHost() && t("There is a seat for you", "Есть свободное место");
    const title = ended?.headline ?? (asks || t("Waiting for players…", "Ждём игроков…"));
    refill(headline, h("h2", {}, title), ended && h("p", {}, ended.reason));
    const reseated = refill(
      list,
      state.players.map((_, index) => seatRow(index)),
    );
    const restaged = drawnFor !== JSON.stringify(stage);
    if (restaged) refill(actions, choices(stage));
    const first = JSON.stringify({ ...stage, early: false });
    if (first !== firstFor) refill(invitation, firstStep(stage));
    if (drawnFor && (reseated || restaged)) unsettle(list, actions, ...(first !== firstFor ? [invitation] : []));
    firstFor = first;
    drawnFor = JSON.stringify(stage);
    setTitle(`${title} · ${local(game.title)}`);
  }

  // The table works without its picture.
  keepTrying(signal, async () => {
    const start = await preview(game.id, options, table.seats);
    board.append(picture(table, start.view, { label: t("A sample start", "Пример начальной позиции") }));
    fewest = start.seats.min;
    if (!signal.aborted) update();
  });
  update();
  const element = h(
    "div",
    { class: "page setup waiting" },
    h(
      "div",
      { class: "setup-heading" },
      h("h1", {}, titleOf(game, live.state)),
      h("p", { class: "help" }, termsText(live.state)),
      goalLine(live.state),
    ),
    h("div", { class: "panel stack" }, headline, invitation, list, actions),
    h("div", { class: "stack preview-column" }, board, aboutTable(game, live.state)),
  );
  return { element, update };
}
