//! Just enough HTTP. Version 1.0 has no chunks, so a body is whatever follows the headers.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};

use serde_json::{Value, json};

use super::port::Port;
use super::wait::TIMEOUT;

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
        self.send(&format!("{method} {path} HTTP/1.0\r\n\r\n"))
    }

    /// Each of `headers` ends in CR LF.
    pub fn post(&self, path: &str, headers: &str, body: &str) -> Response {
        let length = body.len();
        self.send(&format!(
            "POST {path} HTTP/1.0\r\nContent-Length: {length}\r\n{headers}\r\n{body}"
        ))
    }

    fn send(&self, request: &str) -> Response {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.0.number)).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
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

/// One browser, with the header that carries its cookie.
pub struct Visitor<'a>(&'a Site, pub String);

impl<'a> Visitor<'a> {
    pub fn new(site: &'a Site) -> Self {
        let response = site.post("/api/session", "", "");
        let cookie = response.header("set-cookie").unwrap().split(';').next().unwrap();
        Self(site, format!("Cookie: {cookie}\r\n"))
    }

    pub fn session(&self) -> Value {
        self.0.post("/api/session", &self.1, "").json()
    }

    pub fn code(&self) -> String {
        self.session()["code"].as_str().unwrap().into()
    }

    pub fn post(&self, path: &str, body: Value) -> Response {
        self.0.post(path, &self.1, &body.to_string())
    }

    /// Gives the status.
    pub fn play(&self, path: &str, name: &str) -> u16 {
        self.post(path, json!({ "move": name })).status
    }
}
