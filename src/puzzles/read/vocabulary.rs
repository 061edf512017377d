//! The words by which headers, categories and questions are recognised.

use unicode_normalization::UnicodeNormalization;

use crate::puzzles::layout::Column;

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
fn stem(name: &str) -> String {
    if name.len() > 60 {
        return String::new();
    }
    let name = name.to_lowercase().replace('&', "and");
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
    let text = text.to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| ["puzzles", "phrases", "words", "list", "answers"].contains(&word))
}

/// Whether a line asks for a word or defines one, as in a trivia file.
pub fn is_question(line: &str) -> bool {
    let text = line.split_once(": ").map_or(line, |(_, question)| question).to_lowercase();
    let mut openings =
        "which |who |what is|what do|how many|name |in wh|this |a |an |it ".split('|');
    let defines = openings.any(|it| text.starts_with(it))
        || [" that ", " which ", " with ", " used "].iter().any(|it| text.contains(it));
    line.contains('?') || defines && !is_capitals(line)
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
    let is_ours =
        stems.iter().any(|stem| stem == "use") && stems.iter().any(|stem| stem == "question");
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
    let settled = |&column| match column {
        Column::Question if !has(Column::Answers) && !has(Column::Hint) => Column::Hint,
        Column::Question | Column::Answers if !has(Column::Question) || !has(Column::Answers) => {
            Column::Ignored
        }
        other => other,
    };
    columns.iter().map(settled).collect()
}

/// Whether a line is the header of a single column.
pub fn names_phrases(line: &str) -> bool {
    ["puzzle", "phrase", "word", "answer"].contains(&stem(line).as_str())
}
