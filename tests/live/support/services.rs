//! Atheme, linked to an InspIRCd: NickServ, ChanServ, and SASL PLAIN and EXTERNAL.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::process::{Process, copy_unpacked, unprivileged};
use super::{Client, Server};

const ATHEME: &str = "atheme-services";

/// Each comes after those that it needs, which Atheme would look for only where it is installed.
const MODULES: &str = "transport/rfc1459 protocol/base36uid protocol/inspircd \
    backend/corestorage backend/opensex crypto/pbkdf2v2 \
    nickserv/main nickserv/register nickserv/identify nickserv/logout nickserv/cert \
    nickserv/ghost nickserv/group nickserv/set_core nickserv/enforce \
    chanserv/main chanserv/register chanserv/flags chanserv/op chanserv/set_core chanserv/set_mlock \
    saslserv/main saslserv/plain saslserv/external";

pub struct Services {
    _process: Process,
    _folder: TempDir,
}

impl Services {
    /// Returns once the services have joined the network.
    pub fn link(server: &Server) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path();
        let root = copy_unpacked(ATHEME, path);
        let modules = root.as_deref().map_or_else(|| PathBuf::from("modules"), modules_under);
        let mut config: String = MODULES
            .split_whitespace()
            .map(|module| format!("loadmodule \"{}/{module}\";\n", modules.display()))
            .collect();
        config +=
            &include_str!("atheme.conf").replace("{link_port}", &server.link_port().to_string());
        fs::write(path.join("atheme.conf"), config).unwrap();

        let mut command = unprivileged(ATHEME, root.as_deref(), path);
        command.arg("-n").arg("-D").arg(path);
        for (option, file) in [("-c", "atheme.conf"), ("-l", "atheme.log"), ("-p", "atheme.pid")] {
            command.arg(option).arg(path.join(file));
        }
        let mut process = Process::spawn(&mut command, &path.join("services.log"));
        process.wait_for_log("finished synching with uplink");
        Self { _process: process, _folder: folder }
    }
}

fn modules_under(root: &Path) -> PathBuf {
    fs::read_dir(root.join("usr/lib"))
        .unwrap()
        .map(|architecture| architecture.unwrap().path().join("atheme/modules"))
        .find(|modules| modules.is_dir())
        .expect("Atheme's modules")
}

impl Client {
    /// Makes this nick an account, and logs in to it.
    pub fn register_account(&mut self, password: &str) {
        let request = format!("REGISTER {password} {}@example.org", self.nick);
        self.ask_service("NickServ", &request, "is now registered");
    }

    /// Sends a request to NickServ or ChanServ, and waits for a notice containing `answer`.
    #[track_caller]
    pub fn ask_service(&mut self, service: &str, request: &str, answer: &str) {
        self.say(service, request);
        self.wait_for_text(service, answer);
    }
}
