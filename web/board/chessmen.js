// The chess pieces and the Maharajah, each drawn in a square of 100 units, from the back part to the front.

import { box, circle, path, svg } from "./dom.js";

const FOOT = "M24 89h52q2 0 2-2v-2c0-5-4-8-9-8H31c-5 0-9 3-9 8v2q0 2 2 2z";

/** @type {(y: number, width: number) => string} */
const collar = (y, width) => box(50 - width / 2, y, width, 7, 3.5);

/** @type {(y: number) => string} */
const stem = (y) => `M32 78Q41 70 40 ${y}h20Q59 70 68 78z`;

/** @type {Record<string, {parts: string[], lines: string, gold?: string}>} */
const MEN = {
  P: {
    parts: [
      "M34 79c7-7 9-16 9.5-27h13C57 63 59 72 66 79z",
      circle(50, 34, 13),
      collar(45, 30),
      "M29 89h42q2 0 2-2v-1c0-5-4-8-9-8H36c-5 0-9 3-9 8v1q0 2 2 2z",
    ],
    lines: "M43 32q1-5 6-5.5",
  },
  R: {
    parts: ["M31 78l4-39h30l4 39z", "M27 16h11v8h6.5v-8h11v8H62v-8h11v17l-7 8H34l-7-8z", collar(70, 46), FOOT],
    lines: "M33 33h34M41 48l-1.5 16",
  },
  N: {
    parts: [
      "M31 78c0-12 8-18 14-24 3-3 4-6 3-9-3 4-8 5-12 7-3 2-4 7-9 7-4 0-11-4-11-10 0-4 9-13 12-20 2-4 5-7 9-9l1-10 9 8c19 0 31 17 28 42-.5 7-2 13-4 18z",
      FOOT,
    ],
    lines: `M54 26c11 5 16 20 12 44M22.5 49l1-1.5${circle(37, 32, 1.2)}`,
  },
  B: {
    parts: [
      stem(60),
      circle(50, 14, 5),
      "M50 18c9 7 18 16 18 27 0 7-4 12-8 15H40c-4-3-8-8-8-15 0-11 9-20 18-27z",
      collar(58, 36),
      FOOT,
    ],
    lines: "M58 31l-9 14",
  },
  Q: {
    parts: [
      stem(63),
      "M33 62L17 28l17 16-1-26 12 23 5-27 5 27 12-23-1 26 17-16-16 34z",
      [circle(16, 26, 4.5), circle(32, 17, 4.5), circle(50, 12, 4.5), circle(68, 17, 4.5), circle(84, 26, 4.5)].join(
        "",
      ),
      collar(60, 42),
      FOOT,
    ],
    lines: "M37 53q13-4 26 0",
  },
  K: {
    parts: [
      stem(63),
      "M46.5 6h7v6.5H60v7h-6.5V32h-7V19.5H40v-7h6.5z",
      "M34 62c-4-8-14-13-14-23 0-12 19-15 30-5 11-10 30-7 30 5 0 10-10 15-14 23z",
      "M50 26c11 5 7 20 4 36h-8c-3-16-7-31 4-36z",
      collar(60, 42),
      FOOT,
    ],
    lines: "M27 39q1-6 9-5M73 39q-1-6-9-5",
  },
  M: {
    parts: [
      stem(63),
      "M50 23c15 0 31 8 31 21 0 9-8 15-15 18H34c-7-3-15-9-15-18 0-13 16-21 31-21z",

      collar(60, 42),
      FOOT,
    ],
    lines: "M25 46q8-1 14 1M75 46q-8-1-14 1M29 36q7 0 12 3M71 36q-7 0-12 3M37 56l7-3M63 56l-7-3",
    gold: "M48 36C39 24 43 8 62 5c-5 8 3 17-10 31zM50 32l8 10-8 10-8-10z",
  },
};

/** @type {(letter: string, white: boolean) => SVGElement} */
export function chessman(letter, white) {
  const { parts, lines, gold } = MEN[letter] ?? MEN.P;
  return svg(
    "g",
    { class: `bd-man bd-${white ? "white" : "black"}`, transform: "translate(-50 -49)" },
    path("bd-rim", parts.join("")),
    ...parts.map((part) => path("bd-part", part)),
    path("bd-line", lines),
    gold && path("bd-part bd-gold", gold),
  );
}
