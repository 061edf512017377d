//! A whole game in another language, chosen by one key.

use std::collections::HashSet;

use crate::support::{BOT, Client, Server, Setup, Throttle};

const CHANNEL: &str = "#ruleta";
const LANGUAGE: &str = include_str!("../../config/languages/es/language.toml");
const PUZZLES: &str = include_str!("../../config/languages/es/puzzles.csv");
/// Nobody runs out of time, except a computer that has no answer in the bonus round.
const CLASSIC: &str = "extends = 'classic'
    timers = { turn = 6000, step = 6000, solve = 6000, bonus_letters = 6000, bonus_answer = 100 }";

/// Someone who knows every puzzle, and calls Ñ once.
struct Ana {
    client: Client,
    transcript: Vec<String>,
    /// The puzzles that fit the last board.
    answers: Vec<&'static str>,
}

impl Ana {
    fn say(&mut self, text: &str) {
        self.client.say(CHANNEL, text);
    }

    fn read_line(&mut self) -> String {
        let message = self.client.wait_for("the bot to go on", |it| it.is_said_by(BOT));
        self.transcript.push(message.text());
        message.text()
    }

    fn read_until(&mut self, text: &str) {
        while !self.read_line().contains(text) {}
    }

    /// Plays until the bot says `end`. She spins if `spins`, and otherwise solves.
    fn play_until(&mut self, end: &str, spins: bool) {
        loop {
            let line = self.read_line();
            if line.contains(end) {
                return;
            }
            if let Some((_, cells)) = line.strip_prefix('[').and_then(|it| it.split_once(']')) {
                self.answers = fitting(&cells.replace(' ', "").replace('/', " "));
            }
            match line.rsplit_once("ana: ").map_or("", |(_, question)| question) {
                asked if asked.contains("s/n") => self.say("n"),
                asked if asked.starts_with("elige") => self.say("c d m a"),
                asked if asked.contains("tu respuesta") => {
                    self.answers.clone().into_iter().for_each(|answer| self.say(answer));
                }
                asked if asked.starts_with("¿una") || asked.starts_with("di una") => {
                    let letter = if spins { 'ñ' } else { self.hidden_letter() };
                    self.say(&letter.to_string());
                }
                asked if spins && asked.contains("!girar") => self.say("!girar"),
                asked if asked.contains("!resolver") => {
                    self.say(&format!("!resolver {}", self.answers[0]));
                }
                _ => {}
            }
        }
    }

    /// A letter of the answer that the last board does not show, or any if there is none.
    fn hidden_letter(&self) -> char {
        let board = self.transcript.iter().rfind(|line| line.starts_with('[')).unwrap();
        let (_, shown) = board.split_once(']').unwrap();
        self.answers[0].chars().find(|&c| c.is_alphabetic() && !shown.contains(c)).unwrap_or('W')
    }
}

fn fitting(board: &str) -> Vec<&'static str> {
    let text = |row: &'static str| {
        let (_, rest) = row.split_once(',')?;
        rest.strip_prefix('"').map_or_else(|| rest.split(',').next(), |it| it.split('"').next())
    };
    let fits =
        |(cell, letter): (char, char)| cell == letter || cell == '_' && letter.is_alphabetic();
    let puzzles = PUZZLES.lines().skip(1).filter_map(text);
    let of_length = puzzles.filter(|puzzle| puzzle.chars().count() == board.chars().count());
    of_length.filter(|puzzle| board.chars().zip(puzzle.chars()).all(fits)).collect()
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.chars().count() > 1).map(str::to_lowercase)
}

/// The words of the messages without their placeholders, and the first word for each command.
fn spanish_words() -> HashSet<String> {
    let file: toml::Table = LANGUAGE.parse().unwrap();
    let mut text = format!("ana {}", PUZZLES.replace("tossup", "").replace("bonus", ""));
    for section in ["messages", "prizes", "commands", "words"] {
        for value in file[section].as_table().unwrap().values() {
            let forms = value.as_table().map(|forms| forms.values().collect());
            for form in forms.unwrap_or_else(|| vec![value.get(0).unwrap_or(value)]) {
                text.extend(
                    form.as_str().unwrap().split(['{', '}']).step_by(2).flat_map(|it| [" ", it]),
                );
            }
        }
    }
    words(&text).collect()
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_spanish_game_has_no_english_in_it() {
    let server = Server::ngircd(Throttle::Off);
    let _bot = Setup::new(&server, &[CHANNEL])
        .game("language = 'es'\npuzzles = ['builtin']\ntimer_scale = 0.01")
        .file("classic.toml", CLASSIC)
        .start_as_operator(&server);
    let client = Client::enter(&server, "ana", CHANNEL);
    let mut ana = Ana { client, transcript: Vec::new(), answers: Vec::new() };

    ana.say("!nueva");
    ana.say("!empezar dificil");
    ana.play_until("Fin de la partida", false);
    let transcript = ana.transcript.join("\n");
    for milestone in ["Panel rápido por 1.000 €", "Ronda 1", "(robot)", "Último giro", "El sobre"]
    {
        assert!(transcript.contains(milestone), "no {milestone:?} in\n{transcript}");
    }

    // The other format has the language's alphabet too.
    ana.say("!nueva expres");
    ana.say("!empezar solo");
    ana.play_until(" Ñ", true);

    for (typed, answer) in [
        ("!abandonar", "Fin de la partida"),
        ("!abierto refranes", "Era "),
        ("!reglas", "Descubre"),
        ("!diario", "El panel del día"),
    ] {
        ana.say(typed);
        ana.read_until(answer);
    }

    let spanish = spanish_words();
    // A computer's wrong guess may be any word.
    for line in ana.transcript.iter().filter(|line| !line.contains('«')) {
        assert_eq!(words(line).find(|word| !spanish.contains(word)), None, "{line}");
    }
}
