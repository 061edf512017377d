//! The words by which headers, categories and questions are recognised.

use lazy_regex::{regex, regex_is_match};
use unicode_normalization::UnicodeNormalization;

use crate::puzzles::layout::Column;

const MAX_NAME_BYTES: usize = 60;

/// What headers call each column, in the singular. Where two match, the earlier name wins.
#[rustfmt::skip]
const COLUMNS: [(Column, &[&str]); 8] = [
    (Column::Puzzle, &[
        "puzzle", "puzzletext", "puzzlephrase", "puzzleanswer", "puzzlesolution", "phrase",
        "phrasetext", "solution", "correctanswer", "answer", "word", "text", "sentence", "saying", "value", "frase",
        "palabra", "parola", "enigme", "mot", "ratsel", "losung", "begriff", "wort", "hasło", "фраза",
        "слово", "ответ",
    ]),
    (Column::Category, &[
        "category", "categorie", "categoryname", "puzzlecategory", "cat", "topic", "theme",
        "subject", "genre", "type", "kind", "group", "key", "categoria", "kategorie", "kategoria",
        "kategori", "tema", "thema", "категория", "тема",
    ]),
    (Column::Use, &["use"]),
    (Column::Question, &["question", "bonusquestion"]),
    (Column::Answers, &["answer", "acceptedanswer"]),
    (Column::Author, &["author", "autor", "submittedby"]),
    (Column::Hint, &["hint", "clue", "pista"]),
    (Column::Ignored, &[
        "id", "no", "number", "index", "date", "round", "episode", "season", "note", "comment",
        "difficulty", "level", "source", "length", "letter", "point",
    ]),
];

/// The usual categories of published and home-made lists, in the singular.
#[rustfmt::skip]
const CATEGORIES: &[&str] = &[
    "animal", "aroundthehouse", "beforeandafter", "bestseller", "book", "character", "citie", "city",
    "classicmovie", "classictv", "collegelife", "countrie", "country", "event", "family",
    "famouspeople", "famousperson", "fictionalcharacter", "fictionalplace", "fillintheblank", "film",
    "food", "foodanddrink", "fruit", "funandgame", "geography", "headline", "history", "holiday",
    "husbandandwife", "idiom", "inthekitchen", "landmark", "livingthing", "movie", "moviequote",
    "movietitle", "music", "nature", "nextlineplease", "occupation", "onthemap", "onthemenu",
    "people", "person", "phrase", "place", "propername", "proverb", "quotation", "quote",
    "rhymetime", "sameletter", "samename", "saying", "science", "showbiz", "slang", "slogan", "song",
    "songartist", "songlyric", "songtitle", "sport", "starandrole", "thing", "title", "titleauthor",
    "tvshow", "tvtitle", "whatareyoudoing", "whatareyouwearing",
];

/// They repeat as categories do, but say nothing of a puzzle.
#[rustfmt::skip]
const LEVELS: &[&str] = &[
    "easy", "medium", "normal", "hard", "difficult", "expert", "beginner", "intermediate", "advanced",
    "facil", "medio", "dificil", "true", "false", "ye", "no",
];

/// A name without its case, accents, spaces, punctuation, plural or a remark in brackets.
pub fn stem(name: &str) -> String {
    let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_lowercase().replace('&', "and");
    let name = name.split_once('(').map_or(name.as_str(), |(name, _)| name);
    let stem: String = name.nfd().filter(|c| c.is_alphanumeric()).collect();
    stem.strip_suffix('s').unwrap_or(&stem).to_owned()
}

pub fn is_category(name: &str) -> bool {
    CATEGORIES.contains(&stem(name).as_str())
}

pub fn is_level(name: &str) -> bool {
    LEVELS.contains(&stem(name).as_str())
}

/// Words, rather than a letter, a date, a number, an address or a code such as `R1`.
pub fn is_wordy(cell: &str) -> bool {
    let letters = cell.matches(char::is_alphabetic).count();
    letters > cell.matches(char::is_numeric).count().max(1) && !cell.contains("://")
}

pub fn mentions_list(text: &str) -> bool {
    regex_is_match!(r"\b(puzzles|phrases|words|list|answers)\b"i, text)
}

/// Whether a line asks for a word or defines one, as in a trivia file.
pub fn is_question(line: &str) -> bool {
    let opens = regex!("(^|: )((which|who|name|this|an?|it) |what (is|do)|how many|in wh)"i);
    let defines = || opens.is_match(line) || regex_is_match!(" (that|which|with|used) "i, line);
    line.contains('?') || !is_capitals(line) && defines()
}

pub fn is_capitals(text: &str) -> bool {
    !text.contains(char::is_lowercase)
}

pub fn is_column_name(name: &str) -> bool {
    let stem = stem(name);
    COLUMNS.iter().any(|(_, names)| names.contains(&stem.as_str()))
}

/// The column that each name stands for. No column but `Ignored` is given twice.
pub fn columns(names: &[impl AsRef<str>]) -> Vec<Column> {
    let stems: Vec<String> = names.iter().map(|name| stem(name.as_ref())).collect();
    let mut columns = vec![Column::Ignored; stems.len()];
    // A file with a `use` is one of ours, in which the answers are never the puzzle.
    let is_ours = stems.contains(&"use".into()) && stems.contains(&"question".into());
    for (column, known) in COLUMNS {
        let is_free = |name, at: usize| stems[at] == name && columns[at] == Column::Ignored;
        let mut names =
            known.iter().filter(|&&it| !is_ours || (column, it) != (Column::Puzzle, "answer"));
        if let Some(at) = names.find_map(|&name| (0..stems.len()).find(|&at| is_free(name, at))) {
            columns[at] = column;
        }
    }
    // In a quiz, the answer is the puzzle and its question is no more than a hint.
    let has = |column| columns.contains(&column);
    let asks = has(Column::Question) && has(Column::Answers);
    let settled = |&column| match column {
        Column::Question if !has(Column::Answers) && !has(Column::Hint) => Column::Hint,
        Column::Question | Column::Answers if !asks => Column::Ignored,
        other => other,
    };
    columns.iter().map(settled).collect()
}
