const SEAT_ROWS = [10, 11, 12, 13];
const SEAT_LETTERS = ['A', 'B', 'C', 'D', 'E', 'F'];
export const SEATS = SEAT_ROWS.flatMap((row) => SEAT_LETTERS.map((letter) => `${row}${letter}`));

/** These seats are occupied at first. Refreshing the map frees the ones in `RELEASED_LATER`. */
export const OCCUPIED_AT_FIRST = ['10B', '10C', '11E', '12A', '12D', '13B', '13F'];
export const RELEASED_LATER = ['10C', '12A'];

/**
 * Returns a seat's price in US dollars. A window seat costs the most, and an aisle seat comes next.
 * @param {string | null} seat
 */
export function seatPrice(seat) {
  if (seat === null) return 0;
  if (/[AF]$/.test(seat)) return 35;
  return /[CD]$/.test(seat) ? 25 : 15;
}
