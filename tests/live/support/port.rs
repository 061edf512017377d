//! Loopback ports that stay free until their server takes them, and while it restarts.

use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::ops::Range;

/// Below the range that systems hand to outgoing connections.
const CANDIDATES: Range<u16> = 20_000..32_000;

pub struct Port {
    pub number: u16,
    /// Holding the UDP port of the same number keeps other tests, in any process, off this one.
    _claim: UdpSocket,
}

impl Port {
    pub fn free() -> Self {
        let start = rand::random_range(CANDIDATES);
        (start..CANDIDATES.end)
            .chain(CANDIDATES.start..start)
            .find_map(|number| {
                let claim = UdpSocket::bind((Ipv4Addr::LOCALHOST, number)).ok()?;
                TcpListener::bind((Ipv4Addr::LOCALHOST, number)).ok()?;
                Some(Self { number, _claim: claim })
            })
            .expect("a free port")
    }
}
