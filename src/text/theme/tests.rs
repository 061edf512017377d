use super::*;
use crate::text::Colour;

#[test]
fn the_default_theme_has_every_key() {
    assert_eq!(Theme::default().overridden_by(DEFAULT, &[]).unwrap().1, [""; 0]);
    // An unknown key is an error, so as many keys as there should be are the right ones.
    let file: toml::Table = DEFAULT.parse().unwrap();
    let count = |section: &str| file[section].as_table().unwrap().len();
    assert_eq!(count("messages"), MESSAGES.len());
    assert_eq!(count("commands"), Command::VARIANTS.len());
    assert_eq!(count("words"), Word::VARIANTS.len());
    assert_eq!(count("help"), Command::VARIANTS.len());
    assert_eq!(count("colours"), Role::VARIANTS.len());
}

#[test]
fn thousands_are_separated() {
    let theme = Theme::from_toml("thousands = '’'").unwrap();
    let written = [0, 999, 1000, 100_000, 1_000_000].map(|number| theme.grouped(number));
    assert_eq!(written, ["0", "999", "1’000", "100’000", "1’000’000"]);
}

#[test]
fn a_file_overrides_only_what_it_names() {
    let theme = Theme::from_toml(
        r#"
        prefix = "."
        thousands = "."
        commands.join = ["Mitspielen", "m"]
        colors.money = "Light Gray on dark_blue bold"
        messages.currency = "{amount} €"
        "#,
    )
    .unwrap();
    assert_eq!(theme.money(Money(1_234_500)), "1.234.500 €");
    assert_eq!(theme.parse(" .M  bob "), Some((Command::Join, "bob")));
    assert_eq!(theme.parse(".join"), None);
    assert_eq!(theme.parse("!spin"), None);
    assert_eq!(theme.joined("bob", 1).to_string(), "bob is in. One seat left: type .mitspielen");
    let money = Style { fg: Some(Colour::Silver), bg: Some(Colour::Navy), bold: true };
    assert_eq!(theme.style(Role::Money), money);
}

#[test]
fn two_commands_can_swap_words() {
    let theme = Theme::from_toml("[commands]\nstart = 'join'\njoin = 'start'").unwrap();
    assert_eq!(theme.command("join"), Some(Command::Start));
    assert_eq!(theme.command("start"), Some(Command::Join));
}

#[test]
fn a_mistake_is_reported_with_its_line_and_remedy() {
    for (section, entry, remedy) in [
        ("messages", "joind = 'x'", "did you mean \"joined\""),
        ("messages", "joined = '{nick}'", "use {player}, {count}"),
        ("messages", "joined = '{!spinn}'", "did you mean \"spin\""),
        ("messages", "joined = '{player'", "no partner"),
        ("messages", "joined = { 1 = 'x' }", "add an `other`"),
        ("messages", "joined = { few = 'x', other = 'y' }", "plural form"),
        ("messages", "bell = { other = 'x' }", "no count"),
        ("messages", "bell = \"a\\r\\nQUIT\"", "one line"),
        ("messages", "bell = 5", "in quotes"),
        ("colours", "tile = 'black on beige'", "use one of white, black"),
        ("colours", "tile = 'on red'", "not a colour"),
        ("commands", "spin = 'two words'", "one word"),
        ("commands", "spin = []", "at least one"),
        ("commands", "spin = 'resign'", "also a word of the command `resign`"),
    ] {
        let error = Theme::from_toml(&format!("# mine\n[{section}]\n{entry}\n")).unwrap_err();
        assert_eq!(error.line, Some(3), "{entry}");
        assert!(error.problem.contains(remedy), "{entry}: {error}");
    }
}

#[test]
fn a_players_text_is_never_a_template_or_a_control_code() {
    let theme = Theme::from_toml("messages.joined = '{{{player}}}'").unwrap();
    assert_eq!(theme.joined("{count}\x034\r\n", 1).to_string(), "{{count}4}");
}

#[test]
fn plurals_follow_the_language_and_an_exact_number_comes_first() {
    let theme = Theme::from_toml(
        "plurals = 'pl-PL'
        messages.minutes = { 3 = 'trzy', one = 'minuta', few = 'minuty', other = 'minut' }",
    )
    .unwrap();
    let forms = [1, 2, 3, 5, 12, 22, 112].map(|count| theme.minutes(count).to_string());
    assert_eq!(forms, ["minuta", "minuty", "trzy", "minut", "minut", "minuty", "minut"]);
    assert!(Theme::from_toml("plurals = 'Polish'").is_err());
}
