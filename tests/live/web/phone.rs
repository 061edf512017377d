//! Somebody who plays by tapping, on a phone's screen.

use serde_json::json;

use super::browser::Browser;
use super::page::{is_visible, text_of};
use crate::support::bot::answer_in;
use crate::support::{BOT, Client};

/// What a common phone has left when its browser's bars are shown.
pub const SCREEN: (u16, u16) = (390, 664);

pub fn phone() -> Browser {
    let mut browser = Browser::start();
    browser.resize(SCREEN.0, SCREEN.1);
    browser
}

impl Browser {
    /// Types the page's code on IRC. Returns the bot's reply.
    pub fn link(&mut self, client: &mut Client, target: &str) -> String {
        self.wait_for(&is_visible("#link"), true);
        self.photograph("link");
        let typed = self.run(&text_of("#link .code code"));
        client.say(target, typed.as_str().unwrap());
        let reply = client.wait_for_text(BOT, "90");
        self.wait_for(&is_visible("#link"), false);
        reply
    }

    pub fn answer(&mut self) -> &'static str {
        self.wait_for(&format!("{} !== ''", text_of("#category")), true);
        answer_in(self.run(&text_of("#category")).as_str().unwrap())
    }

    pub fn press(&mut self, name: &str) {
        self.tap(&format!("[data-move={name}]"));
    }

    pub fn solve(&mut self, answer: &str) {
        self.tap("#answer input");
        self.type_text(answer);
        self.tap("#answer button");
    }

    #[track_caller]
    pub fn assert_fits(&mut self) {
        let cut_off = "[...document.querySelectorAll('#board .word, .dial, #pad button, #prompt')]
            .filter(part => {
                const { left, right, bottom } = part.getBoundingClientRect();
                return left < 0 || right > innerWidth || bottom + scrollY > innerHeight;
            }).map(part => part.outerHTML.slice(0, 60))";
        self.wait_for(cut_off, json!([]));
    }
}
