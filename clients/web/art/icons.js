import { drawing } from "../dom.js";

const icon = (path) => drawing("0 0 24 24",
  `<path d="${path}" fill="none" stroke="#f6ecd6" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/>`);
const speaker = "M3 9h4l5-4v14l-5-4H3z";

export const icons = {
  sound: icon(`${speaker}M16 9q2.5 3 0 6M18.5 6q5 6 0 12`),
  muted: icon(`${speaker}M16 9l6 6M22 9l-6 6`),
  eye: icon("M2 12q10-13 20 0Q12 25 2 12zM10 12a2 2 0 1 0 4 0 2 2 0 1 0-4 0"),
};
