import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { me } from "../net/session.js";
import { credentialsForm } from "../parts/credentials.js";

/** `#/sign-in/new` makes an account, and `then` names the page to go on to. @param {import("../lib/navigation.js").Visit} visit */
export function render({ id, query }) {
  const fresh = id === "new";
  const other = `#/sign-in${fresh ? "" : "/new"}${query.has("then") ? `?${query}` : ""}`;
  const guest = me()?.kind === "guest";
  const why = fresh
    ? t(
        "An account has ratings, can be challenged by name, and works on any device. Your games as a guest stay with you.",
        "С аккаунтом у вас будет рейтинг, вас можно будет вызвать по имени, а играть — с любого устройства. Партии, сыгранные гостем, сохранятся.",
      )
    : guest &&
      t(
        "Your games as a guest will not move to an account that already exists.",
        "Партии, сыгранные гостем, не перейдут в уже существующий аккаунт.",
      );
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, fresh ? t("New account", "Новый аккаунт") : t("Sign in", "Вход")),
    why && h("p", {}, why),
    h(
      "div",
      { class: "panel" },
      credentialsForm(fresh ? "accounts" : "sessions", () => location.replace(`#/${query.get("then") ?? ""}`)),
    ),
    h(
      "p",
      {},
      h(
        "a",
        { href: other },
        fresh ? t("I have an account", "У меня есть аккаунт") : t("Create an account", "Создать аккаунт"),
      ),
    ),
  );
}
