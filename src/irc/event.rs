//! What a session asks of whoever drives it.

use crate::table::Input;

/// One channel and its table. Never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TableId(pub u64);

#[derive(Debug)]
pub enum Event {
    /// Must reach the table, in order.
    Tell(TableId, Input),
    /// An onlooker's line, which a table that has fallen behind is spared.
    Chatter(TableId, Input),
    /// Answer with `Session::memo_kept`.
    KeepMemo(TableId, Option<String>),
    /// The bot has left the channel, and has no more use for its table.
    Closed(TableId),
    /// Close the connection, and answer with `Session::disconnected`.
    HangUp(Trouble),
}

/// Why there is no connection.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    #[error("{0}")]
    Passing(String),
    #[error("the server closed the connection because the bot sent too fast")]
    Flooded,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// Trouble that the operator has to put right.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the server refused the connection's password; check `server_password`")]
    ServerPassword,
    #[error("services refused the password of the account {0}; check `account` and `password`")]
    Password(String),
    #[error(
        "services do not know the client certificate; add its fingerprint to the account \
         (/msg NickServ CERT ADD), or set `password`"
    )]
    ClientCertificate,
    #[error(
        "the server's certificate is not trusted ({0}); check `server`, and for a private server \
         set `ca_file` or `fingerprint`"
    )]
    Untrusted(String),
    #[error(
        "the server's certificate does not match `fingerprint`; if it was renewed, set the new \
         one's fingerprint"
    )]
    WrongFingerprint,
    #[error(
        "the server does not speak TLS on this port; check `port`, or use `tls = false` or --no-tls"
    )]
    NotTls,
}
