use super::*;
use crate::term::scenes::wheels;

/// The labels, without their spaces, of every built-in wheel on every peg.
fn labels(width: u16, height: u16) -> Vec<(Sector, String)> {
    let (area, theme) = (Rect::new(0, 0, width, height), Theme::default());
    let mut found = Vec::new();
    for layout in &wheels() {
        for peg in 0..layout.pegs() {
            let pointer = (peg as f64 + 0.5) / layout.pegs() as f64;
            let disc = Disc::within(area, pointer, layout.pegs());
            assert_eq!(disc.peg(0.0), Peg(peg));
            let wheel = Wheel { layout, theme: &theme, palette: Palette::Colour, pointer };
            for (sector, runs) in layout.sectors().zip(disc.runs(area)) {
                let rows = wheel.label(sector, &runs, &disc).into_iter();
                found.push((sector, rows.map(|(_, row)| row.replace(' ', "")).collect()));
            }
        }
    }
    found
}

#[test]
fn at_100_by_32_every_label_is_whole_wherever_the_wheel_stops() {
    let theme = Theme::default();
    for (sector, label) in labels(55, 28) {
        assert_eq!(label, theme.sector(sector).text.replace(' ', ""));
    }
}

#[test]
fn at_80_by_24_every_amount_is_whole_and_every_name_can_be_told() {
    for (sector, label) in labels(36, 21) {
        match sector.wedge.cash() {
            Some(amount) => assert_eq!(label, amount.0.to_string()),
            None => assert!(label.len() >= 4, "{label} for {sector:?}"),
        }
    }
}
