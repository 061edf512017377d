//! The wheel as JSON.

use serde::Serialize;

use super::paint::Span;
use crate::game::{self, Ask, PEGS_PER_WEDGE, Peg};
use crate::table::Scene;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Wheel {
    sectors: Vec<Sector>,
    pointer: Pointer,
    spins: u32,
    spinning: bool,
    /// Whether the wedge at the pointer is one that somebody spun.
    landed: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Sector {
    #[serde(flatten)]
    face: Span,
    /// What its outer pegs mean, if not the same as the middle one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edges: Option<Span>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Pointer {
    sector: usize,
    peg: usize,
}

impl Wheel {
    pub fn of(scene: &Scene) -> Self {
        let Scene { theme, wheel, .. } = scene;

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
            spins: scene.spins,
            landed: wheel.has_landed(),
            spinning: scene.ask() == Some(&Ask::Spinning),
        }
    }
}
