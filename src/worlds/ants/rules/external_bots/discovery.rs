//! The course's discovery service, with which bots register.

use crate::code::outside::allowance::Allowance;
use crate::code::outside::frame::{self, Timed};
use crate::code::outside::{Bot, tidy_name};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, SystemTime};

pub(crate) const USUAL_PORT: u16 = 61111;
const LIFETIME: Duration = Duration::from_secs(600);
const MAX_ENTRIES: usize = 200;
const MAX_CALLERS: usize = 32;
const MAX_REQUEST_BYTES: usize = 4096;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    uuid: String,
    kind: String,
    name: String,
    address: SocketAddr,
    heard: SystemTime,
}

impl Entry {
    pub fn is_alive(&self, now: SystemTime) -> bool {
        now.duration_since(self.heard).unwrap_or_default() < LIFETIME
    }
}

#[derive(Default)]
struct Register {
    entries: Vec<Entry>,
}

impl Register {
    fn alive(&self, kind: &str, now: SystemTime) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(move |entry| entry.kind == kind && entry.is_alive(now))
    }

    /// The address that a bot claims is ignored for the one it calls from.
    fn serve(&mut self, request: &Value, caller: IpAddr, now: SystemTime) -> String {
        self.entries.retain(|entry| entry.is_alive(now));
        let kind = request["type"].as_str().unwrap_or_default();
        let port = request["port"]
            .as_u64()
            .or_else(|| request["port"].as_str()?.parse().ok())
            .and_then(|port| u16::try_from(port).ok());
        match (request["action"].as_str(), port) {
            (Some("register"), Some(port @ 1..)) if self.entries.len() < MAX_ENTRIES => {
                let address = SocketAddr::new(caller, port);
                let digits = format!("{:032x}", rand::random::<u128>());
                let uuid = format!(
                    "{}-{}-4{}-a{}-{}",
                    &digits[..8],
                    &digits[8..12],
                    &digits[13..16],
                    &digits[17..20],
                    &digits[20..]
                );
                let name = tidy_name(request["name"].as_str().unwrap_or_default());
                // A bot that has been started again has left its old port.
                let is_same = |entry: &Entry| {
                    !name.is_empty() && entry.name == name && entry.address.ip() == caller
                };
                self.entries
                    .retain(|entry| entry.address != address && !is_same(entry));
                self.entries.push(Entry {
                    uuid: uuid.clone(),
                    kind: kind.into(),
                    name,
                    address,
                    heard: now,
                });
                uuid
            }
            (Some("heartbeat"), _) => {
                let entry = self
                    .entries
                    .iter_mut()
                    .find(|entry| request["uuid"] == entry.uuid);
                entry
                    .map(|entry| entry.heard = now)
                    .map_or("NOT FOUND", |()| "OK")
                    .into()
            }
            (Some("query"), _) => {
                let found = self.alive(kind, now).map(
                    |Entry { address, .. }| json!({ "ip": address.ip(), "port": address.port() }),
                );
                found.collect::<Value>().to_string()
            }
            _ => "ERROR".into(),
        }
    }
}

/// It listens until it is dropped.
pub(crate) struct Discovery {
    register: Arc<Mutex<Register>>,
    pub address: SocketAddr,
}

impl Discovery {
    pub fn open(port: u16, to_the_room: bool, entries: Vec<Entry>) -> io::Result<Self> {
        let listener = TcpListener::bind((
            if to_the_room {
                Ipv4Addr::UNSPECIFIED
            } else {
                Ipv4Addr::LOCALHOST
            },
            port,
        ))?;
        listener.set_nonblocking(true)?;
        let discovery = Self {
            register: Arc::new(Mutex::new(Register { entries })),
            address: listener.local_addr()?,
        };
        let register = Arc::downgrade(&discovery.register);
        std::thread::spawn(move || listen(&listener, &register));
        Ok(discovery)
    }

    pub fn entries(&self) -> Vec<Entry> {
        let register = self.register.lock();
        register.map_or(Vec::new(), |register| register.entries.clone())
    }

    pub fn hives(&self) -> Vec<Bot> {
        let bot = |Entry { name, address, .. }: &Entry| Bot {
            name: if name.is_empty() {
                format!("Port {}", address.port())
            } else {
                name.clone()
            },
            address: format!("tcp:{address}"),
        };
        self.register.lock().map_or(Vec::new(), |register| {
            register.alive("hive", SystemTime::now()).map(bot).collect()
        })
    }
}

fn listen(listener: &TcpListener, register: &Weak<Mutex<Register>>) {
    while register.strong_count() > 0 {
        let Ok((stream, caller)) = listener.accept() else {
            std::thread::sleep(Duration::from_millis(20));
            continue;
        };
        if register.weak_count() > MAX_CALLERS {
            continue;
        }
        let register = register.clone();
        std::thread::spawn(move || {
            stream.set_nonblocking(false).ok()?;
            let mut stream = Timed(stream, Allowance::new(Duration::from_secs(2)));
            let request = serde_json::from_str(&frame::read(&mut stream, MAX_REQUEST_BYTES).ok()?)
                .unwrap_or_default();
            let body =
                register
                    .upgrade()?
                    .lock()
                    .ok()?
                    .serve(&request, caller.ip(), SystemTime::now());
            // The course's client decodes `text/json` by itself, and then once more.
            frame::write(&mut stream, "text/plain", &body).ok()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mangled_requests_never_overfill_the_register() {
        let samples = [
            r#"{"action": "register", "type": "hive", "port": 4321}"#,
            r#"{"action": "heartbeat", "uuid": "a-b"}"#,
            r#"{"action": "query", "type": "hive"}"#,
        ];
        let mut register = Register::default();
        for (request, caller) in crate::sim::mangling::mangled(&samples, 20_000).zip(0..) {
            let request = serde_json::from_str(&request).unwrap_or_default();
            register.serve(
                &request,
                Ipv4Addr::from_bits(caller).into(),
                SystemTime::now(),
            );
        }
        assert_eq!(register.entries.len(), MAX_ENTRIES);
    }

    #[test]
    fn a_bot_is_listed_at_the_address_it_calls_from() {
        let discovery = Discovery::open(0, false, Vec::new()).unwrap();
        let call = |request: Value| {
            let mut stream = std::net::TcpStream::connect(discovery.address).unwrap();
            frame::write(&mut stream, "text/json", &request.to_string()).unwrap();
            frame::read(&mut stream, 1000).unwrap()
        };
        let uuid = call(
            json!({ "action": "register", "type": "hive", "ip": "127.0.0.9", "port": 4321, "name": "Anna" }),
        );
        assert_eq!(call(json!({ "action": "heartbeat", "uuid": uuid })), "OK");
        assert_eq!(
            call(json!({ "action": "query", "type": "hive" })),
            r#"[{"ip":"127.0.0.1","port":4321}]"#
        );
        assert!(discovery.address.ip().is_loopback());
        assert_eq!(
            discovery.hives(),
            [Bot::parse("Anna=tcp:127.0.0.1:4321").unwrap().unwrap()]
        );
        let heartbeat = json!({ "action": "heartbeat", "uuid": uuid });
        let later = SystemTime::now() + LIFETIME;
        assert_eq!(
            discovery
                .register
                .lock()
                .unwrap()
                .serve(&heartbeat, discovery.address.ip(), later),
            "NOT FOUND"
        );
    }
}
