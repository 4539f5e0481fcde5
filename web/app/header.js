import { iconButton } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { language, t } from "../lib/language.js";
import { openDialog } from "../lib/overlays.js";
import { me } from "../net/session.js";
import { chooseLanguage, preferences } from "./preferences.js";

export function drawHeader() {
  const player = me();
  const other = language() === "en" ? "ru" : "en";
  const skip = () => document.getElementById("main")?.focus();
  refill(
    /** @type {HTMLElement} */ (document.getElementById("header")),
    h("button", { class: "button skip", onclick: skip }, t("Skip to the page", "Перейти к содержимому")),
    h("a", { class: "brand", href: "#/" }, h("img", { src: "icon.svg", alt: "" }), t("igroteka", "игротека")),
    navigation(),
    h(
      "button",
      { class: "button quiet language", lang: other, "data-key": "language", onclick: () => chooseLanguage(other) },
      t("Русский", "English"),
    ),
    h(
      "a",
      { class: "button quiet who", href: player ? "#/account" : "#/sign-in" },
      icon("person"),
      h("span", {}, player?.name ?? t("Sign in", "Войти")),
    ),
    iconButton("menu", t("Menu and settings", "Меню и настройки"), () => {
      openDialog(t("Menu", "Меню"), [navigation(), preferences()], "menu");
    }),
  );
}

function navigation() {
  const here = location.hash.split(/[/?]/)[1] ?? "";
  const links = [
    ["", t("Games", "Игры")],
    ["tables", t("Tables", "Столы")],
    ["learn", t("Learn", "Обучение")],
    ["leaders", t("Leaders", "Рейтинг")],
  ];
  return h(
    "nav",
    { "aria-label": t("Site", "Разделы") },
    links.map(([page, title]) => h("a", { href: `#/${page}`, "aria-current": page === here && "page" }, title)),
  );
}
