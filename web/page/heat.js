// Colours and short spellings for counts. Counts come as text, because they outgrow numbers.

// Viridis, by Stefan van der Walt and Nathaniel Smith (CC0), without its darkest fifth, as in `waycount draw`.
const RAMP = [
  [65, 68, 135], [53, 95, 141], [42, 120, 142], [33, 145, 140], [34, 168, 132],
  [68, 191, 112], [122, 209, 81], [189, 223, 38], [253, 231, 37],
];

export const GRADIENT = `linear-gradient(to right, ${RAMP.map((colour) => `rgb(${colour})`)})`;

/**
 * The ground for a share from 0 to 1, and an ink that reads on it.
 * @param {number} share
 */
export function coloursAt(share) {
  const place = share * (RAMP.length - 1);
  const below = Math.min(Math.floor(place), RAMP.length - 2);
  const mixed = RAMP[below].map((low, i) => Math.round(low + (RAMP[below + 1][i] - low) * (place - below)));
  return { ground: `rgb(${mixed})`, ink: share < 0.32 ? '#fff' : '#000' };
}

/**
 * The decimal logarithm of a finite count, like "252" or "2.45736190045e+513".
 * @param {string} count
 */
export function logOf(count) {
  const [digits, exponent = '0'] = count.split('e');
  const lead = digits.slice(0, 15);
  return Math.log10(Number(lead)) + Number(exponent) + (digits.length - lead.length);
}

/**
 * Like 252, 184756 or 1.4e11.
 * @param {string} count
 */
export function briefly(count) {
  const log = logOf(count);
  if (log < 6) return String(Math.round(Number(count)));
  // A mantissa of 9.95 or more would print as 10.0.
  const exponent = Math.floor(log - Math.log10(0.995));
  return `${(10 ** (log - exponent)).toFixed(1)}e${exponent}`;
}
