//! The wheel as JSON.

use serde::Serialize;

use super::paint::Span;
use crate::game::{self, Ask, PEGS_PER_WEDGE, Peg, View};
use crate::text::{Look, Theme};

#[derive(Serialize)]
pub struct Wheel {
    sectors: Vec<Sector>,
    pointer: Pointer,
    spins: u32,
    spinning: bool,
    /// Where it has stopped, in words.
    spoken: Option<String>,
}

#[derive(Serialize)]
struct Sector {
    #[serde(flatten)]
    face: Span,
    /// What its outer pegs mean, if not the same as the middle one.
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<Span>,
}

#[derive(Serialize)]
struct Pointer {
    sector: usize,
    peg: usize,
}

impl Wheel {
    pub fn new(theme: &Theme, view: &View) -> Self {
        let wheel = &view.wheel;
        let spinning = view.prompt.as_ref().is_some_and(|prompt| prompt.ask == Ask::Spinning);
        let sector = |sector: game::Sector| {
            let edge = wheel.layout.at(Peg(sector.position * PEGS_PER_WEDGE));
            let edges = Some(game::Sector { wedge: edge, ..sector }).filter(|&e| e != sector);
            Sector {
                face: theme.sector(sector).into(),
                edges: edges.map(|edges| theme.sector(edges).into()),
            }
        };
        Self {
            sectors: wheel.layout.sectors().map(sector).collect(),
            pointer: Pointer {
                sector: wheel.pointer.position(),
                peg: wheel.pointer.0 % PEGS_PER_WEDGE,
            },
            spins: wheel.spins,
            spinning,
            spoken: (wheel.spins > 0 && !spinning)
                .then(|| theme.landing(&wheel.strip(), Look::Plain).to_string()),
        }
    }
}
