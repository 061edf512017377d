// Written by `cargo test --lib web::json`, from the Rust types.

/** @typedef {{ value: number, text: string, }} Amount */
/** @typedef {{ category: string, text: string, rows: Array<string>, spoken: string, }} Board */
/** @typedef {{ ends_at_ms: number, length_ms: number, }} Countdown */
/** @typedef {{ day: string | null, worth: Amount, score: Amount | null, share: string | null, network: string, channel: string, page: string, status: Status, title: string, board: Board | null, letters: Letters | null, wheel: Wheel, jackpot: Amount | null, seats: Array<Seat>, staking: boolean, picks: string, lives: Lives | null, open: OpenPuzzle | null, news: Array<Span>, prompt: Array<Span>, prompt_id: number, moves: Array<string>, countdown: Countdown | null, }} Daily */
/** @typedef {{ network: string, channel: string, page: string, status: Status, title: string, board: Board | null, letters: Letters | null, wheel: Wheel, jackpot: Amount | null, seats: Array<Seat>, staking: boolean, picks: string, lives: Lives | null, open: OpenPuzzle | null, news: Array<Span>, prompt: Array<Span>, prompt_id: number, moves: Array<string>, countdown: Countdown | null, }} Game */
/** @typedef {{ alphabet: string, vowels: string, left: string, }} Letters */
/** @typedef {{ left: number, total: number, }} Lives */
/** @typedef {{ letter_value: Amount, worth: Amount, number: number, count: number, winner: string | null, standings: Array<OpenStanding>, }} OpenPuzzle */
/** @typedef {{ name: string, winnings: Amount, solves: number, }} OpenStanding */
/** @typedef {{ sector: number, peg: number, }} Pointer */
/** @typedef {{ name: string | null, round: Amount, total: Amount, tokens: Array<string>, turn: boolean, out: boolean, won: boolean, locked_out: boolean, players: Array<string>, moves: Array<string>, letters: string, colour?: string | null, background?: string | null, bold?: boolean, }} Seat */
/** @typedef {{ edges?: Span | null, text: string, colour?: string | null, background?: string | null, bold?: boolean, }} Sector */
/** @typedef {{ text: string, colour?: string | null, background?: string | null, bold?: boolean, }} Span */
/** @typedef {"idle" | "lobby" | "playing" | "paused" | "over"} Status */
/** @typedef {{ sectors: Array<Sector>, pointer: Pointer, spins: number, spinning: boolean, landed: boolean, }} Wheel */

export {};
