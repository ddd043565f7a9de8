//! A client of `/ws`. A thread reads all the time, so it answers pings as a browser does.

use std::{
    cell::RefCell,
    io::ErrorKind,
    net::TcpStream,
    sync::{
        Arc, OnceLock,
        mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError},
    },
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tungstenite::{Error, HandshakeError, Message, WebSocket, client::IntoClientRequest};

use super::{command::PATIENCE, server::Caller};

pub struct Socket {
    outgoing: Sender<Message>,
    /// All but `state`, which is what a program that knows nothing of that message acts on.
    incoming: Receiver<Value>,
    states: Receiver<Value>,
    last_state: RefCell<Value>,
    close_code: Arc<OnceLock<u16>>,
}

/// The reading thread's ends of a [`Socket`].
struct Heard {
    messages: Sender<Value>,
    states: Sender<Value>,
    close_code: Arc<OnceLock<u16>>,
}

/// A socket that nobody reads. The error is the status of a refusal.
pub fn connect(caller: &Caller) -> Result<WebSocket<TcpStream>, u16> {
    connect_to(caller, "/ws")
}

pub fn connect_to(caller: &Caller, path: &str) -> Result<WebSocket<TcpStream>, u16> {
    let mut request = format!("ws://{}{path}", caller.address).into_client_request().unwrap();
    for (name, value) in &caller.headers {
        request.headers_mut().insert(*name, value.parse().unwrap());
    }
    let stream = TcpStream::connect(&caller.address).unwrap();
    stream.set_nodelay(true).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    match tungstenite::client(request, stream) {
        Ok((socket, _)) => Ok(socket),
        Err(HandshakeError::Failure(Error::Http(reply))) => Err(reply.status().as_u16()),
        Err(other) => panic!("{other}"),
    }
}

impl Socket {
    pub fn open(caller: &Caller) -> Result<Self, u16> {
        connect(caller).map(Self::reading)
    }

    /// As a page opens it, saying whether its person is looking.
    pub fn of_page(caller: &Caller, is_visible: bool) -> Self {
        Self::reading(connect_to(caller, &format!("/ws?visible={is_visible}")).unwrap())
    }

    /// Starts to read, and so to answer pings.
    pub fn reading(socket: WebSocket<TcpStream>) -> Self {
        let (outgoing, to_send) = mpsc::channel();
        let (messages, incoming) = mpsc::channel();
        let (states_heard, states) = mpsc::channel();
        let close_code = Arc::<OnceLock<_>>::default();
        let heard = Heard { messages, states: states_heard, close_code: close_code.clone() };
        thread::spawn(move || relay(socket, &to_send, &heard));
        Self { outgoing, incoming, states, last_state: RefCell::default(), close_code }
    }

    pub fn set_visible(&self, visible: bool) {
        self.send(json!({ "type": "visibility", "visible": visible }));
    }

    /// The latest `state` that has come.
    #[track_caller]
    pub fn state(&self) -> Value {
        self.state_with(json!({}))
    }

    /// Waits until the latest `state` has all these fields.
    #[track_caller]
    pub fn state_with(&self, fields: Value) -> Value {
        let deadline = Instant::now() + PATIENCE;
        let mut state = self.last_state.borrow_mut();
        loop {
            if let Some(latest) = self.states.try_iter().last() {
                *state = latest;
            }
            let has_them =
                fields.as_object().unwrap().iter().all(|(name, value)| state[name] == *value);
            if has_them && !state.is_null() {
                return state.clone();
            }
            match self.states.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(next) => *state = next,
                Err(_) => panic!("no state with {fields} came. The last was {state}"),
            }
        }
    }

    /// Every message but `state` that has come and has not been looked at, errors included.
    pub fn unread(&self) -> Vec<Value> {
        self.incoming.try_iter().collect()
    }

    /// `None` unless the server has closed the socket properly.
    pub fn close_code(&self) -> Option<u16> {
        self.close_code.get().copied()
    }

    pub fn send(&self, message: Value) {
        self.send_frame(Message::text(message.to_string()));
    }

    pub fn send_frame(&self, frame: Message) {
        _ = self.outgoing.send(frame);
    }

    pub fn steer(&self, game: &Value, turn: u32, direction: i64) {
        self.send(
            json!({ "type": "move", "game": game["game"], "turn": turn, "direction": direction }),
        );
    }

    /// Sends a message that has only a type and a game.
    pub fn ask(&self, kind: &str, game: &Value) {
        self.send(json!({ "type": kind, "game": game["game"] }));
    }

    /// The next message of a type. Others are passed over, but an error fails the test.
    #[track_caller]
    pub fn until(&self, kind: &str) -> Value {
        self.through(kind).pop().unwrap()
    }

    #[track_caller]
    pub fn until_any(&self, kinds: &[&str]) -> Value {
        self.through_any(kinds).pop().unwrap()
    }

    #[track_caller]
    pub fn through(&self, kind: &str) -> Vec<Value> {
        self.through_any(&[kind])
    }

    #[track_caller]
    pub fn through_any(&self, kinds: &[&str]) -> Vec<Value> {
        let deadline = Instant::now() + PATIENCE;
        let mut heard = Vec::new();
        while let Ok(message) = self.next_before(deadline) {
            let is_wanted = kinds.iter().any(|&kind| message["type"] == kind);
            assert!(is_wanted || message["type"] != "error", "waiting for {kinds:?}: {message}");
            heard.push(message);
            if is_wanted {
                return heard;
            }
        }
        panic!("no {kinds:?} came, only {heard:?}");
    }

    #[track_caller]
    pub fn refused(&self, code: &str) {
        assert_eq!(self.until("error")["code"], code);
    }

    /// All that has come by the time that the server has read what was sent.
    #[track_caller]
    pub fn so_far(&self) -> Vec<Value> {
        self.send(json!({ "type": "ping" }));
        let mut heard = self.through("pong");
        heard.pop();
        heard
    }

    /// Like `through`, but errors are among what it gives.
    #[track_caller]
    pub fn heard_before(&self, kind: &str) -> Vec<Value> {
        let deadline = Instant::now() + PATIENCE;
        let messages = std::iter::repeat_with(|| self.next_before(deadline).unwrap());
        messages.take_while(|message| message["type"] != kind).collect()
    }

    /// Like `until`, but `None` if the server goes first.
    #[track_caller]
    pub fn unless_closed(&self, kind: &str) -> Option<Value> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.next_before(deadline) {
                Ok(message) if message["type"] == kind => return Some(message),
                Ok(_) => {}
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => panic!("no {kind} came"),
            }
        }
    }

    fn next_before(&self, deadline: Instant) -> Result<Value, RecvTimeoutError> {
        let left = deadline.checked_duration_since(Instant::now());
        self.incoming.recv_timeout(left.ok_or(RecvTimeoutError::Timeout)?)
    }

    /// Waits for the server to hang up, and gives what it said first.
    #[track_caller]
    pub fn closed(&self) -> Vec<Value> {
        let deadline = Instant::now() + PATIENCE;
        let mut heard = Vec::new();
        loop {
            match self.next_before(deadline) {
                Ok(message) => heard.push(message),
                Err(RecvTimeoutError::Disconnected) => return heard,
                Err(RecvTimeoutError::Timeout) => panic!("the socket is still open"),
            }
        }
    }
}

fn relay(mut socket: WebSocket<TcpStream>, to_send: &Receiver<Message>, heard: &Heard) {
    socket.get_ref().set_read_timeout(Some(Duration::from_millis(5))).unwrap();
    loop {
        match to_send.try_recv() {
            Ok(frame) => _ = socket.send(frame),
            Err(TryRecvError::Disconnected) => return,
            Err(TryRecvError::Empty) => match socket.read() {
                Ok(Message::Text(text)) => {
                    let message: Value = serde_json::from_str(&text).unwrap();
                    let channel =
                        if message["type"] == "state" { &heard.states } else { &heard.messages };
                    _ = channel.send(message);
                }
                Ok(Message::Close(Some(frame))) => _ = heard.close_code.set(frame.code.into()),
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => return,
            },
        }
    }
}
