//! Why a command failed, as the one message that its user reads.

use std::error::Error;
use std::fmt::{self, Display};
use std::process::ExitCode;

/// `EX_CONFIG` of sysexits.h. The systemd unit does not restart on it.
const NEEDS_OPERATOR: u8 = 78;

/// Any error converts into this, so its own message must name the cause and the remedy.
#[derive(Debug)]
pub struct Failure {
    message: String,
    code: ExitCode,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), code: ExitCode::FAILURE }
    }

    /// Marks a failure of `wheelbot run` that starting again would only repeat.
    pub fn needing_operator(self) -> Self {
        Self { code: NEEDS_OPERATOR.into(), ..self }
    }

    pub fn exit_code(&self) -> ExitCode {
        self.code
    }
}

impl<E: Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
