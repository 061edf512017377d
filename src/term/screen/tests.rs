use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::*;
use crate::game::{Ask, Lives, Money, Peg, Seat, Wedge, Wheel};
use crate::table::{Countdown, SceneKind};
use crate::term::tests::{names, scene, wheels};

const SECOND: Duration = Duration::from_secs(1);

fn showing(scene: Scene, palette: Palette, now: Instant) -> Screen {
    let scene = Arc::new(scene);
    let mut screen = Screen::new(palette, Arc::clone(&scene), names(2));
    screen.follow(scene, vec![Told::Aside(Line::plain("Two Ts, +$900."))], now);
    screen
}

fn picture(screen: &Screen, (width, height): (u16, u16), now: Instant) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| layout::draw(frame, screen, now)).unwrap().buffer.clone()
}

fn text(picture: &Buffer) -> String {
    picture.content.iter().map(|cell| cell.symbol()).collect()
}

#[test]
fn everything_is_there_at_both_sizes_with_or_without_colours() {
    let now = Instant::now();
    let mut scene = scene("_ZZ_", Some(0), Ask::Turn);
    scene.countdown = Some(Countdown { ends: now + 43 * SECOND, length: 60 * SECOND });
    let ann = &mut Arc::make_mut(scene.view.as_mut().unwrap()).seats[0].contestant;
    (ann.cash, ann.bank, ann.wild_cards) = (Money(1250), Money(7000), 1);
    for (size, palette) in [(100, 32), (80, 24)].into_iter().flat_map(|size| {
        [Palette::Dark, Palette::Light, Palette::Mono].map(|palette| (size, palette))
    }) {
        let picture = picture(&showing(scene.clone(), palette, now), size, now + SECOND);
        let wanted = "Round 1|PHRASE|_ Z Z _|B C D|►  ann|bob|$1,250|Total $7,000|Wild Card|Two Ts|ann: your move|42s";
        for words in wanted.split('|') {
            assert!(text(&picture).contains(words), "no {words} in {picture:?}");
        }
        let coloured = picture.content.iter().any(|c| [c.fg, c.bg] != [Default::default(); 2]);
        assert_eq!(coloured, palette != Palette::Mono);
    }
}

/// WCAG's relative luminance, of one of the 240 colours that every terminal shows alike.
fn luminance(colour: Color) -> f64 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let channels = match colour {
        Color::Indexed(index @ 232..) => [8 + 10 * (index - 232); 3],
        Color::Indexed(index @ 16..) => [36, 6, 1].map(|unit| level((index - 16) / unit % 6)),
        other => panic!("{other} depends on the terminal"),
    };
    let [red, green, blue] = channels.map(|channel| match f64::from(channel) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

#[test]
fn all_text_has_wcag_aa_contrast_in_light_and_dark() {
    let now = Instant::now();
    for (palette, layout) in
        wheels().iter().flat_map(|layout| [(Palette::Dark, layout), (Palette::Light, layout)])
    {
        let mut scene = scene("_ZZ_", Some(0), Ask::Turn);
        scene.countdown = Some(Countdown { ends: now + SECOND, length: 60 * SECOND });
        let view = Arc::make_mut(scene.view.as_mut().unwrap());
        (view.locked_out, view.wheel) = (vec![Seat(1)], Wheel::new(layout.clone()));
        let screen = showing(scene, palette, now);
        let pictures = [(100, 32), (80, 24)].map(|size| picture(&screen, size, now + SECOND));
        let is_text = |symbol: &str| symbol.contains(|c: char| c.is_ascii_graphic());
        for cell in pictures.iter().flat_map(|p| &p.content).filter(|c| is_text(c.symbol())) {
            let [fg, bg] = [cell.fg, cell.bg].map(|colour| luminance(colour) + 0.05);
            assert!((fg / bg).max(bg / fg) >= 4.5, "{cell:?} in {palette:?}");
        }
    }
}

#[test]
fn a_daily_puzzle_shows_its_lives_and_a_bonus_round_its_picks() {
    let now = Instant::now();
    let mut scene = scene("___", Some(0), Ask::Turn);
    let view = Arc::make_mut(scene.view.as_mut().unwrap());
    view.picks = "CD".chars().filter_map(|c| view.format.alphabet.letter(c)).collect();
    scene.kind = SceneKind::Daily(Lives { left: 3, total: 5 });
    let text = text(&picture(&showing(scene, Palette::Mono, now), (80, 24), now));
    assert!(text.contains("Lives left ● ● ● ○ ○") && text.contains("Picked C D"), "{text}");
}

#[test]
fn another_game_is_offered_only_where_one_can_be_played() {
    let now = Instant::now();
    for seated in [true, false] {
        let mut scene = scene("A", None, Ask::Intermission);
        Arc::make_mut(scene.view.as_mut().unwrap()).prompt = None;
        scene.offer.seated = seated;
        let text = text(&picture(&showing(scene, Palette::Mono, now), (80, 24), now));
        assert_eq!(text.contains("!newgame"), seated);
    }
}

#[test]
fn any_game_is_drawn_at_any_size_with_the_prompt_last_to_go() {
    let now = Instant::now();
    for wedges in [1, 48] {
        let mut scene = scene(&"漢字__ INCOMPREHENSIBILITY ".repeat(4), Some(0), Ask::Turn);
        let view = Arc::make_mut(scene.view.as_mut().unwrap());
        view.wheel = Wheel::new(vec![Wedge::Cash(Money(1_000_000)); wedges].try_into().unwrap());
        view.seats.extend(view.seats.clone());
        scene.seats[0] = "漢".repeat(30);
        let mut screen = showing(scene, Palette::Dark, now);
        screen.editor.before_cursor = "漢 ".repeat(90);
        for width in [0, 1, 2, 3, 9, 20, 45, 72, 73, 117, 400] {
            for height in [0, 1, 2, 3, 4, 5, 6, 12, 17, 60] {
                let text = text(&picture(&screen, (width, height), now));
                assert!(text.contains("ann: your move") || width < 20 || height < 2);
            }
        }
    }
}

#[test]
fn the_wheel_slows_from_where_it_stood_to_the_chosen_peg() {
    let start = Instant::now();
    let mut screen = showing(scene("_", Some(0), Ask::Turn), Palette::Dark, start);
    let stood = screen.motion.pointer(&screen.scene, start);
    let mut spinning = scene("_", Some(0), Ask::Spinning);
    Arc::make_mut(spinning.view.as_mut().unwrap()).wheel.pointer = Peg(40);
    spinning.countdown = Some(Countdown { ends: start + 3 * SECOND, length: 3 * SECOND });
    screen.follow(Arc::new(spinning), Vec::new(), start);

    let at = |tenths| screen.motion.pointer(&screen.scene, start + SECOND / 10 * tenths);
    let steps: Vec<f64> = (0..30).map(|n| (at(n) - at(n + 1)).rem_euclid(1.0)).collect();
    assert!((at(0) - stood).abs() < 1e-9);
    assert!(steps.is_sorted_by(|faster, slower| faster > slower), "{steps:?}");
    assert!(steps.iter().sum::<f64>() > 1.0);
    assert_eq!(at(30), 40.5 / 72.0);
}

#[test]
fn letters_appear_one_by_one_and_then_nothing_is_redrawn() {
    let start = Instant::now();
    let screen = showing(scene("Z_Z", Some(0), Ask::Turn), Palette::Dark, start);
    let after = |millis| start + Duration::from_millis(millis);
    for (millis, word) in [(0, " _ _ _ "), (300, " Z _ _ "), (600, " Z _ Z ")] {
        assert!(text(&picture(&screen, (80, 24), after(millis))).contains(word), "{word}");
    }
    assert!(screen.motion.next_frame_in(&screen.scene, after(300)).is_some());
    assert_eq!(screen.motion.next_frame_in(&screen.scene, after(600)), None);
}

#[test]
fn a_late_buzzer_does_not_spoil_the_answer() {
    let now = Instant::now();
    let mut screen = showing(scene("___", None, Ask::Buzz), Palette::Dark, now);
    let buzz = screen.press(KeyCode::Char('2').into(), now);
    assert_eq!(buzz, Intent::Command(Seat(1), Command::Solve, String::new()));
    screen.follow(Arc::new(scene("___", Some(1), Ask::Answer)), Vec::new(), now);
    let keys = "1olx".chars().map(KeyCode::Char);
    for key in keys.chain([KeyCode::Backspace, KeyCode::Left, KeyCode::Char('w')]) {
        assert_eq!(screen.press(key.into(), now), Intent::Nothing);
    }
    assert_eq!(screen.press(KeyCode::Enter.into(), now), Intent::Text(Seat(1), "owl".into()));
}
