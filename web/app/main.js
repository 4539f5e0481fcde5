import { language } from "../lib/language.js";
import { onSession } from "../net/session.js";
import { startSocket } from "../net/socket.js";
import { drawHeader } from "./header.js";
import { startNotices } from "./notices.js";
import { followSystemTheme } from "./preferences.js";
import { showPage } from "./router.js";

function draw() {
  document.documentElement.lang = language();
  drawHeader();
  showPage();
}

addEventListener("hashchange", draw);
addEventListener("redraw", draw);
onSession(drawHeader);
followSystemTheme();
startNotices();
startSocket();
draw();
