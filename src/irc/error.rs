//! Why a connection failed or ended.

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConnectError {
    #[error("{0}")]
    Transient(String),
    #[error("the server closed the connection because the bot sent too fast")]
    Flooded,
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

/// A failure that only the operator can mend.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("the server refused the connection's password; check `server_password`")]
    ServerPassword,
    #[error("services refused the password of the account {0}; check `account` and `password`")]
    Password(String),
    #[error("the account {0} is locked; ask the network's staff, or set another `account`")]
    AccountLocked(String),
    #[error(
        "the server's certificate is of version 1, which cannot be used even with `fingerprint`; \
         make it again with an extension, as `openssl req -x509` or `openssl x509 -extfile` does"
    )]
    CertificateVersion,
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
