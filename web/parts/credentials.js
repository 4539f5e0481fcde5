// The forms that make an account, sign in to one, and recover one.

import { button, field, form } from "../lib/controls.js";
import { h, refill, spoken } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { api } from "../net/api.js";
import { me, setSession, token } from "../net/session.js";
import { site } from "../net/site.js";
import { showRecoveryCode } from "../people/recovery-code.js";

/** @param {"new-password" | "current-password"} autocomplete */
export function passwordInput(autocomplete) {
  return h("input", {
    type: "password",
    name: autocomplete,
    required: true,
    minlength: 8,
    maxlength: 256,
    autocomplete,
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
  });
}

/** With a button that shows what is typed. @param {string} label @param {HTMLInputElement} input @param {string | false} [help] */
export function passwordField(label, input, help) {
  const toggle = button("", () => show(input.type === "password"), "", { "data-key": `show:${input.name}` });
  /** @param {boolean} isShown */
  function show(isShown) {
    input.type = isShown ? "text" : "password";
    refill(toggle, isShown ? t("Hide", "Скрыть") : t("Show", "Показать"), spoken(t(" the password", " пароль")));
    // A password manager looks for a hidden field when the form is sent.
    if (isShown) input.form?.addEventListener("submit", () => show(false), { once: true, capture: true });
  }
  show(false);
  const [whole, row] = [field(label, input, help), h("div", { class: "inline-form" })];
  input.replaceWith(row);
  row.append(input, toggle);
  return whole;
}

/** Takes up a session, and shows the recovery code that came with it. @param {import("#protocol").Session} session */
function enter(session) {
  if (session.recovery_code) showRecoveryCode(session.player, session.recovery_code);
  setSession(session);
}

function nameInput() {
  return h("input", {
    name: "username",
    required: true,
    maxlength: 40,
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
  });
}

export function recoveryForm() {
  const [name, password] = [nameInput(), passwordInput("new-password")];
  const code = h("input", {
    name: "code",
    required: true,
    maxlength: 60,
    autocomplete: "one-time-code",
    autocapitalize: "characters",
    spellcheck: "false",
    placeholder: "XXXX-XXXX-XXXX-XXXX-XXXX",
  });
  const fields = [
    field(t("Name", "Имя"), name),
    field(t("Recovery code", "Код восстановления"), code),
    passwordField(t("New password", "Новый пароль"), password, t("At least 8 characters.", "Не короче 8 знаков.")),
  ];
  const submit = async () =>
    enter(await api("POST", "recovery", { name: name.value.trim(), code: code.value, password: password.value }));
  return form(fields, t("Set the password", "Задать пароль"), submit);
}

/** @param {"accounts" | "sessions"} route To make an account, or to sign in. @param {string} [invitation] */
export function credentialsForm(route, invitation) {
  const fresh = route === "accounts";
  const name = nameInput();
  const password = passwordInput(fresh ? "new-password" : "current-password");
  const advice = t(
    "At least 8 characters. We ask for no email: you get a recovery code instead.",
    "Не короче 8 знаков. Почту мы не спрашиваем: вместо неё вы получите код восстановления.",
  );
  const code =
    fresh &&
    !invitation &&
    !site().accounts &&
    h("input", { name: "invite", required: true, autocomplete: "off", autocapitalize: "none" });
  const codeHelp = t(
    "An account here needs one. Paste its link or its code.",
    "Без него здесь нельзя завести аккаунт. Вставьте ссылку или код.",
  );
  const submit = async () => {
    // A guest brings their unfinished games along.
    const guest_token = !fresh && me()?.kind === "guest" ? token() : undefined;
    const invite = code ? code.value.replace(/.*\//, "") : invitation;
    enter(await api("POST", route, { name: name.value.trim(), password: password.value, guest_token, invite }));
  };
  return form(
    [
      code && field(t("Invitation", "Приглашение"), code, codeHelp),
      field(t("Name", "Имя"), name),
      passwordField(t("Password", "Пароль"), password, fresh && advice),
    ],
    fresh ? t("Create the account", "Создать аккаунт") : t("Sign in", "Войти"),
    submit,
  );
}
