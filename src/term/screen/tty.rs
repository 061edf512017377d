//! The terminal itself: taking it over, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, queue, style};
use ratatui::{Frame, Terminal};
use tokio::sync::mpsc;

use crate::host::TableError;
use crate::term::Error;

/// Enough for a frame to leave in one piece.
const FRAME_BYTES: usize = 64 * 1024;

/// A panic on any thread gives the terminal back, even if that panic is then caught.
static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Tty {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    events: mpsc::Receiver<io::Result<Event>>,
}

impl Tty {
    pub fn take() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let output = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let (sender, events) = mpsc::channel(64);
        let mut tty = Self { terminal: Terminal::new(CrosstermBackend::new(output))?, events };
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        tty.clear()?;
        std::thread::spawn(move || while sender.blocking_send(event::read()).is_ok() {});
        Ok(tty)
    }

    /// Each frame must place the cursor, which is hidden only while it would be seen to wander.
    pub fn draw(&mut self, picture: impl FnOnce(&mut Frame)) -> Result<(), Error> {
        if !TAKEN.load(Ordering::SeqCst) {
            return Err(TableError.into());
        }
        queue!(self.terminal.backend_mut(), cursor::Hide)?;
        self.terminal.draw(picture)?;
        Ok(())
    }

    /// Makes the next frame start from a clear screen.
    pub fn clear(&mut self) -> io::Result<()> {
        self.terminal.resize(self.terminal.size()?.into())
    }

    pub fn has_event(&self) -> bool {
        !self.events.is_empty()
    }

    /// It is safe to cancel.
    pub async fn event(&mut self) -> Result<Event, Error> {
        Ok(self.events.recv().await.ok_or(TableError)??)
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        restore_modes();
        // It fails only if the terminal has gone, and then there is nothing to restore.
        let _ = execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen, cursor::Show);
    }
}

/// Gives back echo and line editing. It writes nothing, so it cannot block.
pub fn restore_modes() {
    let _ = terminal::disable_raw_mode();
}
