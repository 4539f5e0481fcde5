// The board's interface. A page that uses it links board/picture.css and styles/board.css, and sets `data-theme` on the root element.
// The board knows no rules: it draws a view and offers the legal actions. The types are in types.js.
// A page that needs only still pictures can import picture.js, and so load a third of the code.

export { createBoard } from "./board.js";
export { diagram } from "./diagram.js";
export { glyph, withGlyphs } from "./glyph.js";
export { moveName } from "./names.js";
export { picture } from "./picture.js";
export { whatToDo } from "./prompt.js";
export { seatColour, seatName } from "./seats.js";
export { whatHappened } from "./story.js";
