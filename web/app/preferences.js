// What a player sets once for this browser: language, theme, sound and notifications.

import { canNotify, notifying, setNotifying } from "../lib/attention.js";
import { checkbox, segments } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { language, setLanguage, t } from "../lib/language.js";
import { redraw } from "../lib/navigation.js";
import { setSound, soundOn } from "../lib/sound.js";
import { recall, remember } from "../lib/storage.js";

const systemDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const chosen = recall("theme", "system");
  document.documentElement.dataset.theme = chosen !== "system" ? chosen : systemDark.matches ? "dark" : "light";
}

export function followSystemTheme() {
  systemDark.addEventListener("change", applyTheme);
}

/** @param {"en" | "ru"} chosen */
export function chooseLanguage(chosen) {
  setLanguage(chosen);
  redraw();
}

export function preferences() {
  const refused = h("p", { class: "problem", role: "alert" });
  const notify = checkbox(t("Notify me of my turn", "Уведомлять о моём ходе"), notifying(), async (wanted, input) => {
    input.checked = await setNotifying(wanted);
    refused.textContent =
      input.checked === wanted
        ? ""
        : t("The browser blocks notifications from this site.", "Браузер запрещает уведомления с этого сайта.");
  });
  return h(
    "div",
    { class: "stack" },
    segments(
      t("Language", "Язык"),
      [
        ["en", "English"],
        ["ru", "Русский"],
      ],
      language(),
      chooseLanguage,
    ),
    segments(
      t("Theme", "Тема"),
      [
        ["system", t("Auto", "Авто")],
        ["light", t("Light", "Светлая")],
        ["dark", t("Dark", "Тёмная")],
      ],
      recall("theme", "system"),
      (theme) => {
        remember("theme", theme);
        applyTheme();
      },
    ),
    checkbox(t("Sound", "Звук"), soundOn(), setSound),
    canNotify && notify,
    refused,
  );
}
