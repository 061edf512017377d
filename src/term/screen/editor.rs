//! The line that is being typed.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

const MAX_BYTES: usize = 400;

#[derive(Default)]
pub struct Editor {
    pub before_cursor: String,
    pub after_cursor: String,
}

impl Editor {
    pub fn is_empty(&self) -> bool {
        self.before_cursor.is_empty() && self.after_cursor.is_empty()
    }

    pub fn take(&mut self) -> String {
        let Self { before_cursor, after_cursor } = std::mem::take(self);
        before_cursor + &after_cursor
    }

    pub fn press(&mut self, key: KeyEvent) {
        let (before, after) = (&mut self.before_cursor, &mut self.after_cursor);
        // AltGr is reported as Ctrl and Alt together, and types a character.
        match (key.modifiers == KeyModifiers::CONTROL, key.code) {
            (_, KeyCode::Backspace) | (true, KeyCode::Char('h')) => _ = before.pop(),
            (_, KeyCode::Delete) if !after.is_empty() => _ = after.remove(0),
            (_, KeyCode::Left) => before.pop().into_iter().for_each(|c| after.insert(0, c)),
            (_, KeyCode::Right) if !after.is_empty() => before.push(after.remove(0)),
            (_, KeyCode::Home) | (true, KeyCode::Char('a')) => self.after_cursor = self.take(),
            (_, KeyCode::End) | (true, KeyCode::Char('e')) => self.before_cursor = self.take(),
            (_, KeyCode::Esc) | (true, KeyCode::Char('u')) => _ = self.take(),
            (true, KeyCode::Char('w')) => {
                before.truncate(before.trim_end().rfind(' ').map_or(0, |space| space + 1));
            }
            (false, KeyCode::Char(c))
                if !c.is_control() && before.len() + after.len() < MAX_BYTES =>
            {
                before.push(c);
            }
            _ => {}
        }
    }
}
