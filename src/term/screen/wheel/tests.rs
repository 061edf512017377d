use super::*;
use crate::term::tests::wheels;

/// The wheel's part of screens of 80 by 24, 100 by 32 and 150 by 46.
const AREAS: [Rect; 3] =
    [Rect::new(0, 0, 43, 21), Rect::new(0, 0, 56, 27), Rect::new(0, 0, 84, 41)];

#[test]
fn every_label_is_whole_apart_from_the_others_and_beside_its_wedge_wherever_the_wheel_stops() {
    let theme = Theme::default();
    for (layout, area) in wheels().iter().flat_map(|layout| AREAS.map(|area| (layout, area))) {
        for peg in 0..layout.pegs() {
            let pointer = (peg as f64 + 0.5) / layout.pegs() as f64;
            let disc = Disc::within(area, pointer, layout.pegs());
            assert_eq!(disc.peg(0.0), Peg(peg));
            let wheel = Wheel { layout, theme: &theme, palette: Palette::Dark, pointer };
            let labels = wheel.labels(&disc, area);
            assert_eq!(labels.len(), layout.wedges().len());

            let cells = |at: Position, label: &Span| Rect::new(at.x, at.y, label.width() as u16, 1);
            for (sector, at, label) in &labels {
                let spaced = Rect { width: label.width() as u16 + 1, ..cells(*at, label) };
                let touched = labels.iter().filter(|(_, at, l)| cells(*at, l).intersects(spaced));
                assert_eq!(touched.count(), 1, "{label} touches another on peg {peg} in {area}");

                let wedge_at = |cell: Position| {
                    let (right, down) =
                        disc.offset(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5);
                    disc.peg(down.atan2(right) / std::f64::consts::TAU).position()
                };
                let is_beside =
                    cells(*at, label).positions().any(|c| wedge_at(c) == sector.position);
                assert!(is_beside, "{label} is outside its wedge on peg {peg} in {area}");
            }
        }
    }
}
