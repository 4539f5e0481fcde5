import { iconButton } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { language, t } from "../lib/language.js";
import { withWayBack } from "../lib/navigation.js";
import { openDialog } from "../lib/overlays.js";
import { hasAccount, me } from "../net/session.js";
import { isStranger, site, siteLogo, siteName } from "../net/site.js";
import { installButton } from "./install.js";
import { chooseLanguage, preferences } from "./preferences.js";

const links = /** @type {HTMLElement} */ (document.getElementById("links"));

/** A guest signs in from their own page. */
function ownAddress() {
  return hasAccount() ? "#/account" : withWayBack(me() && !isStranger() ? "#/account" : "#/sign-in");
}

addEventListener("readdress", () => links.querySelector(".who")?.setAttribute("href", ownAddress()));

export function drawHeader() {
  const other = language() === "en" ? "ru" : "en";
  const skip = () => document.getElementById("main")?.focus();
  refill(
    links,
    h("button", { class: "button skip yields", onclick: skip }, t("Skip to the page", "Перейти к содержимому")),
    h(
      "a",
      { class: "brand yields", href: "#/" },
      h("img", { src: siteLogo(), alt: "" }),
      h("bdi", { class: "clip" }, siteName()),
    ),
    navigation(),
    h(
      "button",
      {
        class: "button quiet language yields",
        lang: other,
        "data-key": "language",
        onclick: () => chooseLanguage(other),
      },
      t("Русский", "English"),
    ),
    who("button quiet who yields"),
    iconButton("menu", t("Menu and settings", "Меню и настройки"), openMenu),
  );
}

/** @param {string} look */
function who(look) {
  const name = h("span", {}, (!isStranger() && me()?.name) || t("Sign in", "Войти"));
  return h("a", { class: look, href: ownAddress(), "data-key": "who" }, icon("person"), name);
}

function openMenu() {
  /** @param {"en" | "ru"} chosen */
  const translate = (chosen) => {
    // That closes every dialog, so the menu comes back in its new language, with the focus where it was.
    dialog.addEventListener("close", () => [...openMenu().querySelectorAll("input")].find((it) => it.checked)?.focus());
    chooseLanguage(chosen);
  };
  const about = h("a", { href: "#/about" }, t("About and privacy", "О сайте и данных"));
  const study = !isStranger() && [
    h("a", { href: "#/daily" }, t("Today's deal and puzzle", "Раздача и задача дня")),
    h("a", { href: "#/open" }, t("Open a PGN or PDN", "Открыть PGN или PDN")),
  ];
  const content = [navigation(), study, who("button"), preferences(translate), installButton(), about];
  const dialog = openDialog(t("Menu", "Меню"), content, "menu");
  return dialog;
}

function navigation() {
  const here = location.hash.split(/[/?]/)[1] ?? "";
  const links = [
    ["", t("Games", "Игры")],
    ["tables", t("Tables", "Столы")],
    ["tournaments", t("Tournaments", "Турниры")],
    ["watch", t("Watch", "Эфир")],
    ["online", t("Online", "В сети")],
    ["learn", t("Learn", "Обучение")],
    ["leaders", t("Leaders", "Рейтинг")],
  ];
  if (site().admin && hasAccount()) links.push(["admin", t("Admin", "Управление")]);
  return (
    !isStranger() &&
    h(
      "nav",
      { class: "yields", "aria-label": t("Site", "Разделы") },
      links.map(([page, title]) => h("a", { href: `#/${page}`, "aria-current": page === here && "page" }, title)),
    )
  );
}
