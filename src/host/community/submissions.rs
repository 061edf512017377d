//! Members' puzzles: handing one in, and reviewing those that wait.

use super::{Answer, Community, require_operator};
use crate::game::{BoardView, Puzzle, PuzzleError};
use crate::puzzles::{Fingerprint, SkipReason, check_puzzle};
use crate::store::{MAX_WAITING_SUBMISSIONS, Submitted};
use crate::table::{HostCommand, Person, Venue};
use crate::text::{Command, Line, Theme, undecorated};

impl Community {
    /// The reply shows its board.
    pub async fn submit(&self, author: &Person, category: &str, text: &str) -> Answer {
        let (theme, settings) = (self.theme(), &self.config.settings);
        author.record.as_ref().ok_or_else(|| theme.daily_needs_nick())?;
        if category.trim().is_empty() {
            return Err(theme.submit_usage().into());
        }
        let puzzle =
            check_puzzle(category, text, &settings.alphabet).map_err(|it| explain(it, theme))?;
        // The pack's spelling, unless the category is only the start of one of its own.
        let known = settings.categories.find(puzzle.category());
        let known = known.into_iter().find(|it| it.len() <= puzzle.category().len() + 1);
        let puzzle: Puzzle = known.map_or(puzzle.clone(), |name| puzzle.in_category(name));
        let print = Fingerprint::of(&puzzle);
        if self.config.pack.has(print) {
            return Err(theme.submit_duplicate().into());
        }
        match self.store.submit(&self.key, author, &puzzle, print.0).await? {
            Submitted::Duplicate => Err(theme.submit_duplicate().into()),
            Submitted::TooMany => Err(theme.submit_too_many(MAX_WAITING_SUBMISSIONS).into()),
            Submitted::Waiting => {
                let board = BoardView::blank(puzzle, &settings.alphabet);
                Ok(theme.submitted(theme.board_line(&board, settings.look), &*self.key.channel))
            }
        }
    }

    pub(super) async fn review(&self, request: &HostCommand) -> Answer {
        let (theme, by) = (self.theme(), &request.asker.person);
        if request.asker.venue == Venue::Channel {
            return Err(theme.review_in_private().into());
        }
        require_operator(request, theme)?;
        if request.command != Command::Review {
            let approves = request.command == Command::Approve;
            let id =
                undecorated(&request.argument).parse().map_err(|_| theme.no_such_submission())?;
            if !self.store.judge(&self.key, id, by, approves).await? {
                return Err(theme.no_such_submission().into());
            }
            return Ok(if approves { theme.approved() } else { theme.rejected() });
        }
        let waiting = self.store.review(&self.key, by).await?;
        Ok(match waiting.first() {
            Some(next) => theme.submission(
                &*next.id.to_string(),
                next.author.as_deref().unwrap_or_default(),
                &*next.category,
                &*next.puzzle,
                waiting.len(),
            ),
            None => theme.no_submissions(&*self.key.channel),
        })
    }
}

fn explain(reason: SkipReason, theme: &Theme) -> Line {
    match reason {
        SkipReason::ForeignLetter(letter) => theme.submit_foreign(&*letter.to_string()),
        SkipReason::Unusable(PuzzleError::TooLong { limit, .. }) => theme.submit_too_long(limit),
        SkipReason::Markup | SkipReason::OpenQuote => theme.submit_markup(),
        _ => theme.submit_usage(),
    }
}
