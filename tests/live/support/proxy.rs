//! A link to a server that can stall without closing, and drop.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;

pub struct Proxy {
    pub port: u16,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    is_stalled: bool,
    has_ended: bool,
    sockets: Vec<TcpStream>,
}

impl Proxy {
    pub fn to(server_port: u16) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let proxy = Self { port: listener.local_addr().unwrap().port(), shared: Arc::default() };
        let shared = Arc::clone(&proxy.shared);
        thread::spawn(move || {
            for near in listener.incoming().map(Result::unwrap) {
                let mut state = shared.state.lock().unwrap();
                if state.has_ended {
                    return;
                }
                let far = TcpStream::connect((Ipv4Addr::LOCALHOST, server_port)).unwrap();
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    let shared = Arc::clone(&shared);
                    thread::spawn(move || shared.carry(from, to));
                }
                state.sockets.extend([near, far]);
            }
        });
        proxy
    }

    pub fn stall(&self) {
        self.change(|state| state.is_stalled = true);
    }

    pub fn restore(&self) {
        self.change(|state| state.is_stalled = false);
    }

    /// Closes both ends. Whatever a stall has held up is lost.
    pub fn cut(&self) {
        self.change(|state| state.sockets.drain(..).for_each(|it| _ = it.shutdown(Shutdown::Both)));
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.shared.state.lock().unwrap());
        self.shared.changed.notify_all();
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.cut();
        self.change(|state| (state.is_stalled, state.has_ended) = (false, true));
        // This wakes the listener.
        let _ = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port));
    }
}

impl Shared {
    fn carry(&self, mut from: TcpStream, mut to: TcpStream) {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            drop(self.changed.wait_while(self.state.lock().unwrap(), |state| state.is_stalled));
            if to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        let _ = to.shutdown(Shutdown::Both);
    }
}
