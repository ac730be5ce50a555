//! One HTTP exchange with a server on this computer, exactly as it is written.

use std::io::{Read, Write};
use std::net::TcpStream;

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Answer {
    /// `name` is in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}

pub fn get(address: &str, path: &str, headers: &[&str]) -> Answer {
    exchange(address, &format!("GET {path}"), headers, "")
}

pub fn post(address: &str, path: &str, headers: &[&str], body: &str) -> Answer {
    exchange(address, &format!("POST {path}"), headers, body)
}

/// HTTP/1.0, so that the answer is whole and ends with the connection.
fn exchange(address: &str, request: &str, headers: &[&str], body: &str) -> Answer {
    let own = [format!("Host: {address}"), format!("Content-Length: {}", body.len())];
    let headers = own.iter().map(String::as_str).chain(headers.iter().copied());
    let head = headers.fold(format!("{request} HTTP/1.0\r\n"), |head, line| head + line + "\r\n");
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    stream.write_all(format!("{head}\r\n{body}").as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").expect("an answer has a head");
    Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
}
