//! A client of `/ws` that is light enough to have thousands of.

use futures::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::net::TcpStream;
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, client::IntoClientRequest, protocol::WebSocketConfig},
};

use crate::seed;

pub type Socket = WebSocketStream<TcpStream>;

pub async fn connect(address: &str, user: Option<u32>) -> Socket {
    let mut request = format!("ws://{address}/ws").into_client_request().unwrap();
    if let Some(user) = user {
        request.headers_mut().insert("authorization", seed::token(user).parse().unwrap());
    }
    let stream = TcpStream::connect(address).await.unwrap();
    stream.set_nodelay(true).unwrap();
    let config = WebSocketConfig::default().read_buffer_size(4096);
    client_async_with_config(request, stream, Some(config)).await.unwrap().0
}

pub async fn send(socket: &mut Socket, message: Value) {
    socket.send(Message::text(message.to_string())).await.unwrap();
}

pub async fn next_of_type(socket: &mut Socket, kind: &str) -> Value {
    next_of_types(socket, &[kind]).await
}

/// Other messages are passed over, but an error or an `end` fails the trial.
pub async fn next_of_types(socket: &mut Socket, kinds: &[&str]) -> Value {
    loop {
        let Message::Text(text) = socket.next().await.unwrap().unwrap() else { continue };
        let message: Value = serde_json::from_str(&text).unwrap();
        if kinds.iter().any(|&kind| message["type"] == kind) {
            return message;
        }
        assert!(
            message["type"] != "error" && message["type"] != "end",
            "waiting for {kinds:?}: {message}"
        );
    }
}
