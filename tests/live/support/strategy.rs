//! How scripted players choose a move. They know the pack, but spin, miss and buy before solving,
//! so that turns and money go round.

use super::cue::Board;

const CONSONANTS: &str = "TNSRHLDCMPGBFWYKVJXQZ";
const VOWELS: &str = "EAOIU";
const LETTERS_BEFORE_SOLVING: usize = 4;

pub struct Strategy {
    /// Categories and answers.
    pack: Vec<(String, String)>,
    pub board: Board,
    called: Vec<char>,
}

impl Strategy {
    /// `pack` is in the bot's own CSV.
    pub fn knowing(pack: &str) -> Self {
        let rows = csv::Reader::from_reader(pack.as_bytes()).into_records().map(Result::unwrap);
        let pack = rows.map(|row| (row[0].to_owned(), row[1].to_owned())).collect();
        Self { pack, board: Board::default(), called: Vec::new() }
    }

    pub fn see(&mut self, board: Board) {
        if board.category != self.board.category {
            self.called.clear();
        }
        self.board = board;
    }

    /// The first puzzle of the pack that fits the board.
    pub fn answer(&self) -> &str {
        self.candidates().next().unwrap_or_else(|| panic!("no puzzle fits {:?}", self.board))
    }

    pub fn reply_to(&mut self, question: &str) -> String {
        let asks = |words| question.starts_with(words);
        if asks("!") {
            self.take_turn(question)
        } else if asks("a consonant") || asks("any letter") || asks("call a letter") {
            self.call(CONSONANTS).into()
        } else if asks("which vowel") {
            self.call(VOWELS).into()
        } else if asks("your answer") {
            self.answer().into()
        } else if asks("y/n") {
            "y".into()
        } else if asks("pick 3 consonants") {
            "b d w a".into()
        } else if asks("pick 4 consonants") {
            "b, d, w, h, a".into()
        } else {
            panic!("a scripted player cannot answer {question:?}")
        }
    }

    fn take_turn(&self, offer: &str) -> String {
        let ready = self.called.len() >= LETTERS_BEFORE_SOLVING && self.candidates().count() == 1;
        let bought = self.called.iter().any(|&letter| VOWELS.contains(letter));
        let choices = [("!solve", ready), ("!buy", !bought), ("!spin", true), ("!solve", true)];
        match choices.into_iter().find(|&(command, wanted)| wanted && offer.contains(command)) {
            Some(("!solve", _)) => format!("!solve {}", self.answer()),
            Some((command, _)) => command.into(),
            None => "!buy".into(),
        }
    }

    /// The second letter of each puzzle is a miss, and the others are hits where possible.
    fn call(&mut self, letters: &str) -> char {
        let hit = self.called.len() != 1;
        let unseen = letters.chars().filter(|&letter| !self.board.cells.contains(letter));
        let letter = unseen
            .min_by_key(|&letter| {
                (self.answer().contains(letter) != hit, self.called.contains(&letter))
            })
            .unwrap_or('E');
        self.called.push(letter);
        letter
    }

    fn candidates(&self) -> impl Iterator<Item = &str> {
        let fitting =
            self.pack.iter().filter(|(category, answer)| self.board.could_be(category, answer));
        fitting.map(|(_, answer)| answer.as_str())
    }
}
