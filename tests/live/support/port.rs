//! Loopback ports that stay free until their server takes them, and while it restarts.

use std::net::{Ipv4Addr, UdpSocket};
use std::ops::Range;

use tokio::net::TcpSocket;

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
                // It never listens: a child that was being started would answer for a moment.
                let probe = TcpSocket::new_v4().unwrap();
                probe.set_reuseaddr(true).unwrap();
                probe.bind((Ipv4Addr::LOCALHOST, number).into()).ok()?;
                Some(Self { number, _claim: claim })
            })
            .expect("a free port")
    }
}
