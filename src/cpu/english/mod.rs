//! Reads the built-in English words and word pairs. The README beside this file describes the data.

use super::words::{Customs, Taboo, WordModel, chance_of};

const WORDS: &str = include_str!("words.txt");
const PAIRS: &[u8] = include_bytes!("pairs.bin");

pub fn model() -> WordModel {
    let lines = WORDS.lines().filter_map(|line| line.split_once(' '));
    let words = lines.flat_map(|(rarity, texts)| {
        let chance = chance_of(rarity.parse().unwrap_or(u8::MAX));
        texts.split(' ').map(move |text| (text, chance))
    });
    let customs = Customs {
        habit: "ETAOSRNILHDMCUPBGWFYKVJXZQ".chars().collect(),
        ampersand: " AND ",
        taboo: Taboo(include_bytes!("taboo.bin")),
    };
    WordModel::new(('A'..='Z').collect(), words, PAIRS, customs)
}
