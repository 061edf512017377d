//! ngIRCd and InspIRCd, each on its own ports and in its own folder.

use std::fs;
use std::net::{Ipv4Addr, TcpStream};
use std::process::Command;

use tempfile::TempDir;

use super::certificates::Certificate;
use super::port::Port;
use super::process::{Process, program, running_as_root, unpacked_root};
use super::wait::wait_until;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Throttle {
    Off,
    /// ngIRCd delays a flood. InspIRCd allows 10 lines, then one a second, and disconnects at more.
    Strict,
}

pub struct Server {
    pub throttle: Throttle,
    process: Process,
    command: Command,
    plain: Port,
    tls: Option<Port>,
    link: Option<Port>,
    folder: TempDir,
}

impl Server {
    pub fn ngircd(throttle: Throttle) -> Self {
        let (folder, plain) = (TempDir::new().unwrap(), Port::free());
        let penalty = match throttle {
            Throttle::Off => "0",
            Throttle::Strict => "-1",
        };
        let config = include_str!("ngircd.conf")
            .replace("{port}", &plain.number.to_string())
            .replace("{penalty}", penalty);
        let file = folder.path().join("ngircd.conf");
        fs::write(&file, config).unwrap();

        let mut command = Command::new(program("ngircd"));
        command.args(["--nodaemon", "--config"]).arg(file);
        let process = listen(&mut command, &folder, &plain);
        Self { throttle, process, command, plain, tls: None, link: None, folder }
    }

    pub fn inspircd(throttle: Throttle) -> Self {
        Self::inspircd_with(throttle, None, "")
    }

    /// With a certificate it also listens on [`Self::tls_port`]. `extra` comes first in its config,
    /// so that a `<connect>` class there takes precedence.
    pub fn inspircd_with(throttle: Throttle, tls: Option<&Certificate>, extra: &str) -> Self {
        let (folder, plain, link) = (TempDir::new().unwrap(), Port::free(), Port::free());
        let tls = tls.map(|certificate| (certificate, Port::free()));
        let flood = match throttle {
            Throttle::Off => r#"threshold="1000000" commandrate="1000000000" recvq="10M""#,
            Throttle::Strict => r#"threshold="10" commandrate="1000" recvq="8K""#,
        };
        let modules = unpacked_root("inspircd").map_or_else(String::new, |root| {
            format!(r#"moduledir="{}/usr/lib/inspircd/modules""#, root.display())
        });
        let mut config = format!("{extra}\n{}", include_str!("inspircd.conf"))
            .replace("{port}", &plain.number.to_string())
            .replace("{link_port}", &link.number.to_string())
            .replace("{flood}", flood)
            .replace("{modules}", &modules)
            .replace("{folder}", folder.path().to_str().unwrap());
        if let Some((certificate, port)) = &tls {
            config += &tls_listener(certificate, port);
        }
        let file = folder.path().join("inspircd.conf");
        fs::write(&file, config).unwrap();

        let mut command = Command::new(program("inspircd"));
        command.args(["--nofork", "--nopid", "--config"]).arg(file);
        command.args(running_as_root().then_some("--runasroot"));
        let process = listen(&mut command, &folder, &plain);
        Self {
            throttle,
            process,
            command,
            plain,
            tls: tls.map(|(_, port)| port),
            link: Some(link),
            folder,
        }
    }

    pub fn port(&self) -> u16 {
        self.plain.number
    }

    pub fn tls_port(&self) -> u16 {
        self.tls.as_ref().expect("a server with a certificate").number
    }

    pub(super) fn link_port(&self) -> u16 {
        self.link.as_ref().expect("InspIRCd").number
    }

    /// As `kill -9`: no client is told.
    pub fn kill(&mut self) {
        self.process.kill();
    }

    /// Kills the server if it is running, and starts it again on the same ports.
    pub fn restart(&mut self) {
        self.kill();
        self.process = listen(&mut self.command, &self.folder, &self.plain);
    }
}

fn listen(command: &mut Command, folder: &TempDir, port: &Port) -> Process {
    let mut process =
        Process::spawn(command.current_dir(folder), &folder.path().join("server.log"));
    wait_until("the server to listen", || {
        assert!(process.is_running(), "the server did not start");
        TcpStream::connect((Ipv4Addr::LOCALHOST, port.number)).is_ok()
    });
    process
}

fn tls_listener(certificate: &Certificate, port: &Port) -> String {
    format!(
        r#"<module name="ssl_gnutls">
        <module name="sslinfo">
        <sslprofile name="tls" provider="gnutls" certfile="{}" keyfile="{}" hash="sha256" requestclientcert="yes">
        <bind address="127.0.0.1" port="{}" type="clients" sslprofile="tls">
        "#,
        certificate.certificate.display(),
        certificate.key.display(),
        port.number,
    )
}
