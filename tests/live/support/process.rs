//! Finding programs, and child processes that never outlive their test.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::{env, thread};

use super::wait::wait_for;

/// Finds a program where `scripts/fetch` leaves it, or on PATH.
pub fn program(name: &str) -> PathBuf {
    let tools = env::var_os("WHEELBOT_TOOLS")
        .map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tools"), PathBuf::from);
    let path = env::var_os("PATH").unwrap_or_default();
    [tools.join("bin")]
        .into_iter()
        .chain(env::split_paths(&path))
        .map(|folder| folder.join(name))
        .find(|candidate| candidate.is_file())
        .unwrap_or_else(|| panic!("{name} is missing: run scripts/fetch {name}"))
}

/// The folder that stands for `/` in a program's package, if `scripts/fetch` unpacked it.
pub fn unpacked_root(name: &str) -> Option<PathBuf> {
    let launcher = program(name).canonicalize().unwrap();
    launcher.ends_with("launch").then(|| launcher.parent().unwrap().to_owned())
}

pub fn running_as_root() -> bool {
    Command::new("id").arg("-u").output().unwrap().stdout == b"0\n"
}

/// Copies an unpacked program into `folder`, since `nobody` may be unable to read where it is.
pub fn copy_unpacked(name: &str, folder: &Path) -> Option<PathBuf> {
    let copy = folder.join("root");
    output_of(Command::new("cp").arg("-R").arg(unpacked_root(name)?).arg(&copy));
    Some(copy)
}

/// A command for a program that refuses root. `folder`, with all that is in it, becomes its own.
pub fn unprivileged(name: &str, root: Option<&Path>, folder: &Path) -> Command {
    const NOBODY: u32 = 65_534;
    let mut command = Command::new(root.map_or_else(|| program(name), |root| root.join("launch")));
    command.current_dir(folder);
    if running_as_root() {
        output_of(Command::new("chown").args(["-R", &format!("{NOBODY}:{NOBODY}")]).arg(folder));
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

/// Runs a command to its end, which must be a success, and returns what it printed.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub struct Process {
    child: Child,
    log: PathBuf,
}

impl Process {
    /// Both output streams go to `log`, which starts empty.
    pub fn spawn(command: &mut Command, log: &Path) -> Self {
        let file = File::create(log).unwrap();
        command.stdin(Stdio::null()).stdout(file.try_clone().unwrap()).stderr(file);
        let child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self { child, log: log.to_owned() }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap_or_default()).into_owned()
    }

    #[track_caller]
    pub fn wait_for_log(&mut self, text: &str) {
        wait_for(&format!("{text:?} in the log"), || {
            let running = self.is_running();
            let logged = self.log().contains(text);
            assert!(logged || running, "the process ended without logging {text:?}");
            logged.then_some(())
        });
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    /// Sends a signal such as `TERM` or `HUP`.
    pub fn signal(&mut self, name: &str) {
        assert!(self.is_running(), "the process ended before SIG{name}");
        output_of(Command::new("sh").arg("-c").arg(format!("kill -s {name} {}", self.id())));
    }

    /// As `kill -9`. The process is gone when this returns.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for("the process to end", || self.child.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if thread::panicking() {
            let log = self.log();
            let lines: Vec<_> = log.lines().collect();
            let tail = &lines[lines.len().saturating_sub(30)..];
            eprintln!("--- {} ---\n{}", self.log.display(), tail.join("\n"));
        }
    }
}
