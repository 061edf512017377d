//! Headless Chromium, driven through its DevTools pipe.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs, thread};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::process::{program, running_as_root};
use crate::support::wait::{TIMEOUT, wait_until};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --remote-debugging-pipe \
    --hide-scrollbars --window-size=1000,700";

/// More browsers drawing in software would starve the other tests.
static PLACES: [Mutex<()>; 2] = [Mutex::new(()), Mutex::new(())];
static STARTED: AtomicUsize = AtomicUsize::new(0);

pub struct Browser {
    child: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    /// Uncaught exceptions, and whatever the content security policy refused.
    pub errors: Vec<Value>,
    /// The latest value of a script, to explain a failure.
    last_seen: Value,
    _profile: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Browser {
    pub fn start() -> Self {
        let place = &PLACES[STARTED.fetch_add(1, Ordering::Relaxed) % PLACES.len()];
        let _turn = place.lock().unwrap_or_else(PoisonError::into_inner);
        let profile = TempDir::new().unwrap();
        // Chromium reads from descriptor 3 and writes to 4.
        let mut child = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >&2"#, "sh"])
            .arg(program("chromium"))
            .args(FLAGS.split(' '))
            .args(running_as_root().then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .envs(["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"].map(|name| (name, profile.path())))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(profile.path().join("log")).unwrap())
            .spawn()
            .unwrap();
        let (output, (sender, messages)) = (child.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut messages = BufReader::new(output).split(0).map_while(Result::ok);
            messages.try_for_each(|message| sender.send(serde_json::from_slice(&message).unwrap()))
        });
        let mut browser = Self {
            child,
            messages,
            session: None,
            calls: 0,
            errors: vec![],
            last_seen: Value::Null,
            _profile: profile,
            _turn,
        };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let tab = json!({ "targetId": tab["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", tab)["sessionId"].take());
        browser.call("Runtime.enable", json!({}));
        browser.call("Log.enable", json!({}));
        browser
    }

    pub fn visit(&mut self, url: &str) {
        self.call("Page.navigate", json!({ "url": url }));
        let loaded = format!("location.href === {url:?} && document.readyState === 'complete'");
        self.wait_for(&loaded, true);
    }

    pub fn prefer_reduced_motion(&mut self) {
        let features = json!([{ "name": "prefers-reduced-motion", "value": "reduce" }]);
        self.call("Emulation.setEmulatedMedia", json!({ "features": features }));
    }

    pub fn resize(&mut self, width: u16, height: u16) {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    pub fn set_time_zone(&mut self, zone: &str) {
        self.call("Emulation.setTimezoneOverride", json!({ "timezoneId": zone }));
    }

    /// Waits until the element can be pressed, and presses whatever is drawn in its middle.
    #[track_caller]
    pub fn tap(&mut self, selector: &str) {
        let element = format!("document.querySelector({selector:?})");
        let is_ready = format!(
            "{element}.checkVisibility() && {element}.matches(':enabled:not([aria-busy] *)')"
        );
        self.wait_for(&is_ready, true);
        let middle = self.run(&format!(
            "{element}.scrollIntoView({{ block: 'nearest' }});
            (box => [box.x + box.width / 2, box.y + box.height / 2])({element}.getBoundingClientRect())"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": middle[0], "y": middle[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn key(&mut self, key: &str) {
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key, "text": key }));
    }

    pub fn type_text(&mut self, text: &str) {
        self.call("Input.insertText", json!({ "text": text }));
    }

    /// For people to look at, if `WHEELBOT_SCREENSHOTS` names a folder.
    pub fn photograph(&mut self, name: &str) {
        let Some(folder) = env::var_os("WHEELBOT_SCREENSHOTS") else { return };
        self.wait_for("document.getAnimations().length", 0);
        let picture = self.call("Page.captureScreenshot", json!({}));
        let png = BASE64_STANDARD.decode(picture["data"].as_str().unwrap()).unwrap();
        fs::write(Path::new(&folder).join(format!("{name}.png")), png).unwrap();
    }

    /// The value of a script; null if it throws.
    pub fn run(&mut self, script: &str) -> Value {
        let script = json!({ "expression": script, "returnByValue": true });
        self.call("Runtime.evaluate", script)["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_for(&mut self, script: &str, wanted: impl Into<Value>) {
        let wanted = wanted.into();
        wait_until(&format!("{script} to be {wanted}"), || {
            self.last_seen = self.run(script);
            self.last_seen == wanted
        });
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        self.child.stdin.as_ref().unwrap().write_all(format!("{call}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.messages.recv_timeout(TIMEOUT).expect("Chromium to answer");
            if message["id"] == self.calls {
                return message["result"].take();
            }
            if message["method"] == "Runtime.exceptionThrown"
                || message["params"]["entry"]["source"] == "security"
            {
                self.errors.push(message);
            }
        }
    }
}

impl Drop for Browser {
    /// Chromium quits when its pipe closes, and the other pipe closes when it has.
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("--- the browser last saw {}, with errors {:?}", self.last_seen, self.errors);
        }
        drop(self.child.stdin.take());
        while self.messages.recv_timeout(TIMEOUT).is_ok() {}
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
