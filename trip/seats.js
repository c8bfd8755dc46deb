const SEAT_ROWS = [10, 11, 12, 13];
const SEAT_LETTERS = ['A', 'B', 'C', 'D', 'E', 'F'];
export const SEATS = SEAT_ROWS.flatMap((row) => SEAT_LETTERS.map((letter) => `${row}${letter}`));

/** What the airline says when the map opens, and which of those seats it has let go when asked again. */
export const OCCUPIED_AT_FIRST = ['10B', '10C', '11E', '12A', '12D', '13B', '13F'];
export const RELEASED_LATER = ['10C', '12A'];

/** US dollars: a window costs most, then an aisle. @param {string | null} seat */
export function seatPrice(seat) {
  if (seat === null) return 0;
  if (/[AF]$/.test(seat)) return 35;
  return /[CD]$/.test(seat) ? 25 : 15;
}
