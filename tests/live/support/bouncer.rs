//! ZNC, with one user whose network is on a given port.

use std::fs;
use std::net::{Ipv4Addr, TcpStream};
use std::os::unix::fs::symlink;

use tempfile::TempDir;

use super::port::Port;
use super::process::{Process, copy_unpacked, unprivileged};
use super::wait::wait_until;

pub struct Bouncer {
    port: Port,
    _process: Process,
    _folder: TempDir,
}

impl Bouncer {
    /// It joins `channels` by itself.
    pub fn znc(server_port: u16, channels: &[&str]) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), Port::free());
        let path = folder.path();
        let root = copy_unpacked("znc", path);
        if let Some(root) = &root {
            symlink(root.join("usr/lib/znc"), path.join("modules")).unwrap();
        }
        let channels = channels.iter().map(|name| format!("<Chan {name}>\n</Chan>\n"));
        let config = include_str!("znc.conf")
            .replace("{port}", &port.number.to_string())
            .replace("{server_port}", &server_port.to_string())
            .replace("{channels}", &channels.collect::<String>());
        fs::create_dir(path.join("configs")).unwrap();
        fs::write(path.join("configs/znc.conf"), config).unwrap();

        let mut command = unprivileged("znc", root.as_deref(), path);
        command.args(["--foreground", "--no-color", "--datadir"]).arg(path);
        let mut process = Process::spawn(&mut command, &path.join("znc.log"));
        wait_until("ZNC to listen", || {
            assert!(process.is_running(), "ZNC did not start");
            TcpStream::connect((Ipv4Addr::LOCALHOST, port.number)).is_ok()
        });
        Self { port, _process: process, _folder: folder }
    }

    /// The keys of a `[[network]]` that goes through it.
    pub fn keys(&self) -> String {
        let login = "server_password = 'bot/test:bounce'\nallow_plaintext_password = true";
        format!("port = {}\n{login}", self.port.number)
    }
}
