//! Draws the wheel as a strip of wedges.

use super::{Line, Look, Role, Style, Theme};
use crate::game::{Layout, Sector, Strip, Token, Wedge};

/// A wedge's label and colours.
#[derive(Clone, Debug)]
pub struct Face {
    pub text: String,
    pub style: Style,
}

impl Theme {
    /// Cash is labelled with its currency.
    pub fn sector(&self, sector: Sector) -> Face {
        let (label, role) = match sector.wedge {
            Wedge::Cash(value) => {
                (self.currency(value.0), if sector.top { Role::TopValue } else { Role::Cash })
            }
            Wedge::Bankrupt => (self.wedge_bankrupt(), Role::Bankrupt),
            Wedge::LoseATurn => (self.wedge_lose_a_turn(), Role::LoseATurn),
            Wedge::FreePlay => (self.wedge_free_play(), Role::FreePlay),
            Wedge::Jackpot => (self.wedge_jackpot(), Role::Jackpot),
            Wedge::Mystery(_) => (self.wedge_mystery(), Role::Mystery),
            Wedge::Token(Token::FreeSpin, _) => (self.wedge_free_spin(), Role::FreeSpin),
            Wedge::Token(Token::WildCard, _) => (self.wedge_wild_card(), Role::WildCard),
            Wedge::Token(Token::Prize, _) => (self.wedge_prize(), Role::Prize),
            Wedge::Token(Token::GiftTag, _) => (self.wedge_gift_tag(), Role::GiftTag),
            Wedge::Token(Token::Million, _) => (self.wedge_million(), Role::Million),
        };
        Face { text: label.into(), style: self.nth_style(role, sector.position) }
    }

    /// The wedge under the pointer.
    pub fn landed_wedge(&self, strip: &Strip, look: Look) -> Line {
        let Face { text, style } = self.sector(strip.landed);
        match look {
            Look::Plain => self.spoken_strip(text.as_str()),
            Look::Colour | Look::Mono => padded(self.pointer(text.as_str()).as_str(), style),
        }
    }

    /// The same with the wedges on both sides of it.
    pub fn landing(&self, strip: &Strip, look: Look) -> Line {
        let landed = self.landed_wedge(strip, look);
        if look == Look::Plain {
            return landed;
        }
        let before = strip.before.iter().map(|&sector| self.wedge(sector));
        let after = strip.after.iter().map(|&sector| self.wedge(sector));
        self.strip(Line::join(before.chain([landed]).chain(after), &self.wedge_separator()))
    }

    pub fn whole_wheel(&self, layout: &Layout, look: Look) -> Line {
        if look == Look::Plain {
            return self
                .list(layout.sectors().map(|sector| Line::plain(&self.sector(sector).text)));
        }
        Line::join(layout.sectors().map(|sector| self.wedge(sector)), &self.wedge_separator())
    }

    /// Away from the pointer, cash goes without its currency to keep the line short.
    fn wedge(&self, sector: Sector) -> Line {
        let Face { text, style } = self.sector(sector);
        padded(&sector.wedge.cash().map_or(text, |value| self.grouped(value.0)), style)
    }
}

fn padded(label: &str, style: Style) -> Line {
    let mut line = Line::default();
    [" ", label, " "].into_iter().for_each(|text| line.push(text, style));
    line
}
