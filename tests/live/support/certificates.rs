//! A private certificate authority, made afresh for each test.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::process::{output_of, program};

const NEW_KEY: &str = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes";

pub struct Authority {
    folder: TempDir,
}

/// PEM files, which last as long as their authority.
pub struct Certificate {
    pub certificate: PathBuf,
    pub key: PathBuf,
    /// Its SHA-256, in lower-case hex without colons.
    pub fingerprint: String,
}

impl Authority {
    pub fn create() -> Self {
        let authority = Self { folder: TempDir::new().unwrap() };
        authority.openssl(&format!("req -x509 {NEW_KEY} -subj /CN=ca -keyout ca.key -out ca.pem"));
        authority
    }

    /// The file that a client must trust.
    pub fn certificate(&self) -> PathBuf {
        self.folder.path().join("ca.pem")
    }

    /// A certificate for a client, or for a server at `localhost` or 127.0.0.1.
    pub fn issue(&self, name: &str) -> Certificate {
        self.issue_with(name, "-extfile names")
    }

    /// Before OpenSSL 3.2, a certificate without extensions is of version 1.
    pub fn issue_bare(&self, name: &str) -> (Certificate, bool) {
        let certificate = self.issue_with(name, "-days 1");
        (
            certificate,
            self.openssl(&format!("x509 -in {name}.pem -noout -text")).contains("Version: 1"),
        )
    }

    fn issue_with(&self, name: &str, options: &str) -> Certificate {
        let folder = self.folder.path();
        fs::write(folder.join("names"), "subjectAltName = DNS:localhost, IP:127.0.0.1").unwrap();
        self.openssl(&format!("req {NEW_KEY} -subj /CN={name} -keyout {name}.key -out request"));
        self.openssl(&format!(
            "x509 -req -in request -CA ca.pem -CAkey ca.key -CAcreateserial {options} -out {name}.pem"
        ));
        let digest = self.openssl(&format!("x509 -in {name}.pem -noout -fingerprint -sha256"));
        let (_, digits) = digest.trim().split_once('=').unwrap();
        Certificate {
            certificate: folder.join(format!("{name}.pem")),
            key: folder.join(format!("{name}.key")),
            fingerprint: digits.replace(':', "").to_lowercase(),
        }
    }

    fn openssl(&self, arguments: &str) -> String {
        let mut command = Command::new(program("openssl"));
        output_of(command.args(arguments.split(' ')).current_dir(&self.folder))
    }
}
