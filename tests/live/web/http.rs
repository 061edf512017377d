//! Just enough HTTP. Version 1.0 has no chunks, so a body is whatever follows the headers.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};

use serde_json::Value;

use crate::support::port::Port;
use crate::support::wait::TIMEOUT;

pub struct Site(pub Port);

pub struct Response {
    pub status: u16,
    headers: Vec<String>,
    body: BufReader<TcpStream>,
}

impl Site {
    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.0.number)
    }

    pub fn get(&self, path: &str) -> Response {
        self.request("GET", path)
    }

    pub fn request(&self, method: &str, path: &str) -> Response {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.0.number)).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.write_all(format!("{method} {path} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
        let mut body = BufReader::new(stream);
        let headers: Vec<_> =
            (&mut body).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        Response { status: headers[0].split(' ').nth(1).unwrap().parse().unwrap(), headers, body }
    }
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(self) -> String {
        io::read_to_string(self.body).unwrap()
    }

    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// The data of a feed's next `game` event; `None` at the end of the feed.
    pub fn next_game(&mut self) -> Option<Value> {
        let mut lines = (&mut self.body).lines().map(Result::unwrap);
        lines.find(|line| line == "event: game")?;
        Some(serde_json::from_str(lines.next()?.strip_prefix("data: ").unwrap()).unwrap())
    }
}
