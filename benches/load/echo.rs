//! The yardstick: a bare axum server that sends each socket message back, in a process of its own.

use std::{
    env,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use axum::{
    Router,
    extract::{WebSocketUpgrade, ws::WebSocket},
    routing::any,
    serve::ListenerExt,
};
use tokio::net::TcpListener;

pub const SERVE: &str = "serve-echo";

pub struct Echo {
    process: Child,
    pub address: String,
}

impl Echo {
    pub fn start() -> Self {
        let mut command = Command::new(env::current_exe().unwrap());
        let mut process = command.arg(SERVE).stdout(Stdio::piped()).spawn().unwrap();
        let address =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address }
    }
}

impl Drop for Echo {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[tokio::main]
pub async fn serve() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("{}", listener.local_addr().unwrap());
    // With the site's own two settings. The default buffer would make the yardstick much slower.
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    let upgrade = async |upgrade: WebSocketUpgrade| upgrade.read_buffer_size(4096).on_upgrade(echo);
    axum::serve(listener, Router::new().route("/ws", any(upgrade))).await.unwrap();
}

async fn echo(mut socket: WebSocket) {
    while let Some(Ok(message)) = socket.recv().await {
        _ = socket.send(message).await;
    }
}
