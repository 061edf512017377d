//! Draws the wheel as a strip of wedges.

use super::{Line, Look, Role, Span, Style, Theme};
use crate::game::{Layout, Sector, Strip, Token, Wedge};

impl Theme {
    /// A wedge's label and colours. Cash is labelled with its currency.
    pub fn sector(&self, sector: Sector) -> Span {
        let (label, role) = match sector.wedge {
            Wedge::Cash(value) => (
                Line::plain(&self.money(value)),
                if sector.top { Role::TopValue } else { Role::Cash },
            ),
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
        Span { text: label.to_string(), style: self.nth_style(role, sector.position) }
    }

    /// The wedges on both sides of the pointer.
    pub fn landing(&self, strip: &Strip, look: Look) -> Line {
        let Span { text, style } = self.sector(strip.landed);
        if look == Look::Plain {
            return self.spoken_strip(text.as_str());
        }
        let landed = padded(&self.pointer(text.as_str()).to_string(), style);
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
        let Span { text, style } = self.sector(sector);
        padded(&sector.wedge.cash().map_or(text, |value| self.grouped(value.0)), style)
    }
}

fn padded(label: &str, style: Style) -> Line {
    Line::styled(&format!(" {label} "), style)
}
