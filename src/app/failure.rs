//! Why a command failed, as the one message that its user reads.

use std::error::Error;
use std::fmt::Display;
use std::process::ExitCode;

/// `EX_CONFIG` of sysexits.h. The systemd unit does not restart on it.
const NEEDS_OPERATOR: u8 = 78;

/// Any error converts into this, so its own message must name the cause and the remedy.
#[derive(Debug, derive_more::Display)]
#[display("{message}")]
pub struct Failure {
    message: String,
    pub code: ExitCode,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), code: ExitCode::FAILURE }
    }

    /// Marks a failure of `wheelbot run` that starting again would only repeat.
    pub fn needing_operator(self) -> Self {
        Self { code: NEEDS_OPERATOR.into(), ..self }
    }
}

impl<E: Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
