// One's own player: the name or password, tokens, and all one's data.

import { button, field, form } from "../lib/controls.js";
import { h, panel } from "../lib/dom.js";
import { date, t } from "../lib/language.js";
import { go, redraw, signInAddress } from "../lib/navigation.js";
import { openDialog, toast } from "../lib/overlays.js";
import { saveJson } from "../lib/sharing.js";
import { unsettle } from "../lib/steady.js";
import { remember } from "../lib/storage.js";
import { api } from "../net/api.js";
import { download } from "../net/file.js";
import { takeName } from "../net/guest.js";
import { endSession, me } from "../net/session.js";
import { credentialsForm, passwordField, passwordInput } from "../parts/credentials.js";
import { guestWarning } from "../parts/guest-warning.js";
import { nicknameInput } from "../parts/nickname.js";
import { nameTag } from "../parts/player-name.js";
import { tokenPanels } from "../parts/tokens.js";
import { blocksPanel } from "../people/blocks.js";
import { showRecoveryCode } from "../people/recovery-code.js";

/** @import { Player } from "#protocol" */

/** @param {import("../lib/navigation.js").Visit} visit */
export async function render({ signal }) {
  const player = me();
  if (!player) {
    location.replace(signInAddress());
    return h("div");
  }
  const guest = player.kind === "guest";
  const [blocks, recovery, tokens] = await Promise.all([
    blocksPanel(),
    !guest && recoveryPanel(player),
    !guest && tokenPanels(player, signal),
  ]);
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, nameTag(player)),
    h(
      "p",
      { class: "row" },
      h("a", { class: "button", href: `#/player/${player.id}` }, t("My games", "Мои партии")),
      guest
        ? h("a", { class: "button", href: signInAddress() }, t("Sign in", "Войти"))
        : button(t("Sign out", "Выйти"), () => leave("sessions/current")),
    ),
    guest ? guestPanels() : [passwordPanel(player), recovery, tokens],
    blocks,
    panel(
      t("Your data", "Ваши данные"),
      h(
        "p",
        { class: "row" },
        button(t("Download it all", "Скачать всё"), async () =>
          saveJson("igroteka-export.json", await api("GET", "me/export")),
        ),
        button(t("Delete it all", "Удалить всё"), () => erase(player), "danger"),
      ),
      h(
        "p",
        { class: "row" },
        button(t("My games' records", "Записи моих партий"), () => download("api/me/records"), "small"),
        button(t("My chess, as PGN", "Мои шахматы в PGN"), () => download("api/me/pgn"), "small"),
        button(t("My draughts, as PDN", "Мои шашки в PDN"), () => download("api/me/pdn"), "small"),
      ),
    ),
  );
}

/** @param {"sessions/current" | "me"} what @param {object} [body] */
async function leave(what, body) {
  await endSession(() => api("DELETE", what, body));
  go("#/");
}

/** The hidden name tells a password manager whose password is meant. @param {Player} player */
const username = (player) => h("input", { hidden: true, autocomplete: "username", value: player.name });

/** A change of session closes the dialog, so it deletes nobody but the player that it names. @param {Player} player */
function erase(player) {
  const consequence = t(
    "Your games in play are resigned, and your name and ratings are erased. Finished games stay, without your name. This cannot be undone.",
    "Идущие партии будут сданы, имя и рейтинги стёрты. Сыгранные партии останутся без вашего имени. Отменить это нельзя.",
  );
  const password = player.kind !== "guest" && passwordInput("current-password");
  const work = async () => {
    await leave("me", password ? { password: password.value } : undefined);
    remember("deals", undefined);
    toast(t("Your data has been deleted.", "Ваши данные удалены."));
  };
  const { name } = player;
  const question = password
    ? t(`Delete the account ${name}?`, `Удалить аккаунт ${name}?`)
    : t(`Delete the guest ${name}?`, `Удалить гостя ${name}?`);
  const fields = password ? [username(player), passwordField(t("Its password", "Его пароль"), password)] : [];
  unsettle(openDialog(question, [h("p", {}, consequence), form(fields, t("Delete", "Удалить"), work, "danger")]));
  if (password) password.focus();
}

function guestPanels() {
  const name = nicknameInput();
  const rename = () => takeName(name.value.trim()).then(redraw);
  return [
    panel(
      t("You are a guest", "Вы гость"),
      form([field(t("Your name", "Ваше имя"), name)], t("Save", "Сохранить"), rename, ""),
    ),
    panel(
      t("Keep your games", "Сохраните свои партии"),
      h(
        "p",
        {},
        t(
          "A guest lives in one browser. An account keeps your games on any device, and has ratings.",
          "Гость живёт в одном браузере. Аккаунт хранит партии на любом устройстве и даёт рейтинг.",
        ),
      ),
      guestWarning(),
      credentialsForm("accounts"),
    ),
  ];
}

/** @param {Player} player */
function passwordPanel(player) {
  const [old, fresh] = [passwordInput("current-password"), passwordInput("new-password")];
  const change = async () => {
    await api("PUT", "me/password", { old_password: old.value, password: fresh.value });
    [old.value, fresh.value] = ["", ""];
    toast(
      t("The password is changed, and every other token revoked.", "Пароль изменён, все остальные токены отозваны."),
    );
    redraw();
  };
  const fields = [
    username(player),
    passwordField(t("Current password", "Нынешний пароль"), old),
    passwordField(t("New password", "Новый пароль"), fresh),
  ];
  return panel(t("Password", "Пароль"), form(fields, t("Change the password", "Сменить пароль"), change, ""));
}

/** @param {Player} player */
async function recoveryPanel(player) {
  const state = h("p");
  /** @param {import("#protocol").RecoveryCode} code */
  const tell = ({ created_at }) => {
    state.textContent = created_at
      ? t(
          `Your code was made on ${date(created_at)}. A new one takes its place.`,
          `Ваш код создан ${date(created_at)} Новый код заменит его.`,
        )
      : t(
          "You have none. With a code you can get back in if you forget your password.",
          "Кода у вас нет. С ним можно войти, если забудете пароль.",
        );
  };
  const label = t("Make a new code", "Создать новый код");
  const ask = () => {
    const password = passwordInput("current-password");
    const make = async () => {
      const made = await api("POST", "me/recovery-code", { password: password.value });
      tell(made);
      dialog.close();
      showRecoveryCode(player, made.code).focus();
    };
    const fields = [username(player), passwordField(t("Your password", "Ваш пароль"), password)];
    const dialog = openDialog(label, form(fields, t("Make the code", "Создать код"), make));
    password.focus();
  };
  tell(await api("GET", "me/recovery-code"));
  return panel(t("Recovery code", "Код восстановления"), state, h("p", {}, button(label, ask)));
}
