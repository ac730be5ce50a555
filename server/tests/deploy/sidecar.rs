//! A mock of the Agones sidecar, on loopback, which keeps a list of the calls that it gets.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
pub(crate) struct Call {
    method: String,
    path: String,
    body: Value,
    status: u16,
    reply: Value,
}

#[derive(Default)]
pub(crate) struct Pod {
    pub(crate) calls: Vec<Call>,
    /// Whether it has a node, and so an address.
    pub(crate) scheduled: bool,
    pub(crate) lacks_counter: bool,
    pub(crate) state: &'static str,
    pub(crate) players: Option<String>,
    /// As the real sidecar does, this one takes a while to pass an annotation on.
    queued: Option<(String, Value)>,
    pub(crate) annotations: serde_json::Map<String, Value>,
    /// What an allocator would have read at the moment when the server said that it was ready.
    pub(crate) invite_when_ready: Option<String>,
}

impl Pod {
    pub(crate) fn count(&self, path: &str) -> usize {
        self.calls.iter().filter(|call| call.path == path).count()
    }

    fn answer(&mut self, method: &str, path: &str, body: &Value) -> Option<Value> {
        match (method, path) {
            ("GET", "/gameserver") => {
                self.annotations.extend(self.queued.take());
                return Some(self.record());
            }
            ("PUT", "/metadata/annotation") => {
                let key = format!("agones.dev/sdk-{}", body["key"].as_str()?);
                self.queued = Some((key, body["value"].clone()));
            }
            ("PATCH", "/v1beta1/counters/players") if !self.lacks_counter => {
                self.players = Some(body["count"].as_str()?.to_owned());
                return Some(
                    json!({ "name": "players", "count": self.players, "capacity": "256" }),
                );
            }
            ("POST", "/ready") => {
                let invite = self.annotations.get("agones.dev/sdk-invite");
                self.invite_when_ready = invite.and_then(Value::as_str).map(String::from);
                self.state = "Ready";
            }
            ("POST", "/allocate") => self.state = "Allocated",
            ("POST", "/shutdown") => self.state = "Shutdown",
            ("POST", "/health") => {}
            _ => return None,
        }
        Some(json!({}))
    }

    fn record(&self) -> Value {
        let status = match self.scheduled {
            true => json!({
                "state": self.state,
                "address": "203.0.113.9",
                "ports": [{ "name": "game", "port": 7123 }],
            }),
            false => json!({ "state": "Starting", "address": "", "ports": [] }),
        };
        json!({ "object_meta": { "annotations": self.annotations }, "status": status })
    }
}

pub(crate) struct MockSidecar {
    pub(crate) port: u16,
    pod: Arc<Mutex<Pod>>,
}

impl MockSidecar {
    pub(crate) fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let pod = Arc::new(Mutex::new(Pod { state: "Scheduled", ..Pod::default() }));
        let sidecar = Self { port: listener.local_addr().unwrap().port(), pod: pod.clone() };
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                serve(&stream, &pod).ok();
            }
        });
        sidecar
    }

    pub(crate) fn pod(&self) -> MutexGuard<'_, Pod> {
        self.pod.lock().unwrap()
    }
}

fn serve(mut stream: &TcpStream, pod: &Mutex<Pod>) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> =
        (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let mut words = head.first().ok_or(io::ErrorKind::UnexpectedEof)?.split(' ').map(String::from);
    let (method, path) = (words.next().unwrap(), words.next().unwrap());
    let length = head
        .iter()
        .find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let body = serde_json::from_slice(&body).unwrap_or(Value::Null);

    let mut pod = pod.lock().unwrap();
    let (status, reply) = match pod.answer(&method, &path, &body) {
        Some(reply) => (200, reply),
        None => (404, json!({ "code": 5, "message": "not found" })),
    };
    let text = reply.to_string();
    pod.calls.push(Call { method, path, body, status, reply });
    write!(stream, "HTTP/1.1 {status} -\r\nContent-Length: {}\r\n\r\n{text}", text.len())
}
