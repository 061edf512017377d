//! Loads each channel's puzzles, sharing a pack among the channels that list the same sources.

use std::sync::Arc;

use toml::Spanned;

use super::game::Game;
use super::remark::Remark;
use crate::app::document::{Document, FileError};
use crate::app::language::Language;
use crate::game::Alphabet;
use crate::puzzles::{Pack, PackLoader, Source};
use crate::text::suggest;

/// The alphabet decides how puzzles are upper-cased.
type PackKey = (Vec<Source>, Alphabet);

#[derive(Default)]
pub struct PackCache(Vec<(PackKey, Arc<Pack>)>);

impl PackCache {
    pub fn get(
        &mut self,
        game: &Game,
        language: &Language,
        alphabet: &Alphabet,
        document: &Document,
        remarks: &mut Vec<Remark>,
    ) -> Result<Arc<Pack>, FileError> {
        let span = game.puzzles.as_ref().map(Spanned::span);
        let span = span.or(game.language.as_ref().map(Spanned::span)).unwrap_or_default();
        let listed = game.puzzles.clone().map_or(vec![Source::BuiltIn], Spanned::into_inner);
        let sources = language
            .sources(listed.into_iter().map(|source| source.relative_to(document.folder())))
            .map_err(|error| document.error(span.clone(), error))?;
        let key = (sources, alphabet.clone());
        if let Some((_, pack)) = self.0.iter().find(|(known, _)| *known == key) {
            return restricted(pack, alphabet, game, document);
        }
        let (pack, reports) =
            PackLoader::new(alphabet).load(&key.0).map_err(|error| document.error(span, error))?;
        for report in reports {
            let kind = if report.needs_attention() { Remark::Warning } else { Remark::Note };
            remarks.push(kind(report.to_string()));
        }
        let pack = Arc::new(pack);
        self.0.push((key, Arc::clone(&pack)));
        restricted(&pack, alphabet, game, document)
    }
}

/// The part of a pack that `categories` chooses.
fn restricted(
    pack: &Arc<Pack>,
    alphabet: &Alphabet,
    game: &Game,
    document: &Document,
) -> Result<Arc<Pack>, FileError> {
    let wanted = game.categories.as_ref().map(Spanned::get_ref).filter(|it| !it.is_empty());
    let Some(wanted) = wanted else { return Ok(Arc::clone(pack)) };
    let known = pack.categories(alphabet);
    let mut chosen = Vec::new();
    for written in wanted {
        let name = written.get_ref();
        let found = known.find(name);
        if found.is_empty() {
            let remedy = suggest(name, &known.iter().map(|(name, _)| name).collect::<Vec<_>>());
            let problem = format_args!(
                "the puzzles have no category {name:?} (`wheelbot puzzles check` lists them); {remedy}"
            );
            return Err(document.error(written.span(), problem));
        }
        chosen.extend(found);
    }
    Ok(Arc::new(pack.restricted_to(&chosen)))
}
