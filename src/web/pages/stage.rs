//! The part of a page on which a game is shown and played. `assets/stage.js` and `pad.js` fill it.

use maud::{Markup, html};

use super::board::words;
use super::parts::prose;
use crate::text::{Command, Theme};

/// What stands there while there is no puzzle.
pub const NO_PUZZLE: &str = "_____ ___";

/// `extras` go under the controls.
pub fn stage(theme: &Theme, extras: Markup) -> Markup {
    let buttons = [
        ("buzz", theme.web_buzz()),
        ("spin", theme.web_spin()),
        ("wildcard", theme.web_wild_card()),
        ("yes", theme.web_yes()),
        ("no", theme.web_no()),
        ("open", theme.web_start_open()),
        ("newgame", theme.web_new_game()),
        ("join", theme.web_take_a_seat()),
        ("start", theme.web_start()),
    ];
    let ways_out =
        [("pass", theme.web_pass()), ("unjoin", theme.web_leave()), ("resign", theme.web_resign())];
    html! {
        .puzzle {
            p #category .category aria-hidden="true" {}
            #board .board role="img" aria-label=(theme.web_idle()) { (words(NO_PUZZLE)) }
            dl #facts data-jackpot=(theme.wedge_jackpot()) data-per-letter=(theme.web_per_letter())
                data-worth=(theme.web_worth()) data-picks=(theme.web_picks())
                data-lives=(theme.web_lives_left()) {}
        }
        .caption {
            div aria-live="polite" {
                p #spoken .offscreen {} p #news {} p #prompt data-spinning=(theme.web_spinning()) {}
            }
            #countdown role="timer" hidden { b {} " " span.label { (theme.web_seconds()) } }
        }
        #wheel aria-hidden="true" { .dial {
            .face { svg #disc viewBox="-104 -104 208 208" {} }
            #landing {}
            svg #pointer viewBox="0 -9 16 18" { path d="M-1 0 16 -8V8Z" {} }
        } }
        #pad data-turn=(theme.web_your_turn()) data-sure=(theme.web_resign_sure()) data-lost=(theme.web_reconnecting()) {
            p #barred {}
            section #letters hidden aria-label=(theme.web_letters_left()) { ul {} }
            p #refusal role="alert" {}
            form #answer hidden {
                input name="answer" maxlength="200" required autocomplete="off" autocapitalize="characters"
                    spellcheck="false" placeholder=(theme.web_your_answer()) aria-label=(theme.web_your_answer());
                button.button.primary { (theme.web_solve()) }
            }
            #moves {
                @for (name, label) in buttons { button.button.primary data-move=(name) hidden { (label) } }
                @for (name, label) in ways_out { button.button.quiet data-move=(name) hidden { (label) } }
            }
            (extras)
            #link hidden {
                p { (prose(&theme.web_link_how())) }
                p.code { code { (theme.typed(Command::Link)) " " span #code {} } " "
                    button.button #copy-code { (theme.web_copy()) } }
            }
        }
        ol #scores data-free=(theme.web_free_seat()) data-total=(theme.web_total())
            data-round=(theme.web_this_round()) data-winner=(theme.web_winner()) data-out=(theme.podium_out())
            data-locked-out=(theme.web_locked_out()) data-solves=(theme.web_solves()) {}
    }
}
