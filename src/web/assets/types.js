// The shapes of `src/web/json`. Only a type checker reads this file.

/** @typedef {{ colour?: string, background?: string, bold?: boolean }} Paint */
/** @typedef {Paint & { text: string }} Span */
/** @typedef {{ value: number, text: string }} Amount */
/** @typedef {{ category: string, text: string, rows: string[], spoken: string }} Board */
/** @typedef {{ alphabet: string, vowels: string, left: string }} Letters */
/** @typedef {Span & { edges?: Span }} Sector */
/** @typedef {{ ends_at_ms: number, length_ms: number }} Countdown */

/**
 * @typedef {object} Wheel
 * @property {Sector[]} sectors
 * @property {{ sector: number, peg: number }} pointer
 * @property {number} spins
 * @property {boolean} spinning
 */

/**
 * @typedef {Paint & {
 *   name: string | null, round: Amount, total: Amount, tokens: string[],
 *   turn: boolean, out: boolean, won: boolean, locked_out: boolean
 * }} Seat
 */

/** @typedef {{ name: string, winnings: Amount, solves: number }} OpenStanding */

/**
 * @typedef {object} OpenPuzzle
 * @property {Amount} letter_value
 * @property {Amount} worth
 * @property {number} number
 * @property {number} count
 * @property {string | null} winner
 * @property {OpenStanding[]} standings
 */

/**
 * @typedef {object} Game
 * @property {"idle" | "lobby" | "playing" | "paused" | "over"} status
 * @property {string} title
 * @property {Board | null} board
 * @property {Letters | null} letters
 * @property {Wheel} wheel
 * @property {Amount | null} jackpot
 * @property {Seat[]} seats
 * @property {Span[]} news
 * @property {Span[]} prompt
 * @property {Countdown | null} countdown
 * @property {boolean} staking
 * @property {string} picks
 * @property {{ left: number, total: number } | null} lives
 * @property {OpenPuzzle | null} open
 */

export {};
