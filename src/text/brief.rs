//! The wordings of one speech: in full, in one line, and for a screen.

use super::{Line, Look, Theme};

#[derive(Clone, Debug, Default)]
pub struct Text {
    pub lines: Vec<Line>,
    pub brief: Brief,
    /// The sentences alone, for a screen that draws its own board, wheel and prompt.
    pub news: Line,
}

impl Text {
    /// One line of news.
    pub fn of_news(sentences: Vec<Line>, theme: &Theme, look: Look) -> Self {
        let news = theme.sentences(sentences);
        Self { lines: Vec::new(), brief: Brief::new(news.clone(), None, None, look), news }
            .in_one_line()
    }

    pub fn in_one_line(self) -> Self {
        Self {
            lines: Vec::from_iter(Some(self.brief.line()).filter(|line| !line.is_empty())),
            ..self
        }
    }

    /// One line of sentences that a later prompt puts out of date, such as the seats left.
    pub fn of_status(sentences: Vec<Line>, theme: &Theme, look: Look) -> Self {
        let news = theme.sentences(sentences);
        let brief = Brief::new(Line::default(), None, Some(news.clone()), look);
        Self { lines: Vec::new(), brief, news }.in_one_line()
    }
}

/// A speech as one line: what happened, the board, and the prompt. The parts stay apart until the
/// line is sent, so that a later speech can replace those that are out of date.
#[derive(Clone, Debug, Default)]
pub struct Brief {
    news: Line,
    /// `None` if it has not changed, and empty if there is none any more. So is the prompt.
    board: Option<Line>,
    prompt: Option<Line>,
}

impl Brief {
    pub fn new(news: Line, board: Option<Line>, prompt: Option<Line>, look: Look) -> Self {
        let paint = |line| look.paint(line);
        Self { news: paint(news), board: board.map(paint), prompt: prompt.map(paint) }
    }

    pub fn merge(&mut self, next: Self) {
        self.news = Line::join([std::mem::take(&mut self.news), next.news], &Line::plain(" "));
        self.board = next.board.or(self.board.take());
        self.prompt = next.prompt.or(self.prompt.take());
    }

    /// Whether it says more than how the board stands.
    pub fn has_news(&self) -> bool {
        !self.news.is_empty() || self.board.is_none()
    }

    /// For when one line is too long, so that the break does not fall inside the board.
    pub fn in_two_lines(&self) -> [Line; 2] {
        [self.news.clone(), Self { news: Line::default(), ..self.clone() }.line()]
    }

    pub fn line(&self) -> Line {
        let parts = [Some(&self.news), self.board.as_ref(), self.prompt.as_ref()];
        let mut line = Line::join(parts.into_iter().flatten().cloned(), &Line::plain(" "));
        line.is_board = self.board.as_ref().is_some_and(|board| !board.is_empty());
        line
    }
}
