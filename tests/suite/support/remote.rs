//! Remote bots: `kob connect`, and a socket that speaks its messages directly.

use std::{
    fs::File,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

use super::{
    command::{Folder, KOB, eventually},
    server::Caller,
    socket::{Socket, connect_to},
};

/// Gives the socket, and the bot's id.
pub fn speak_as(owner: &Caller, title: &str) -> (Socket, i64) {
    let socket = Socket::reading(connect_to(owner, &format!("/ws/bot?title={title}")).unwrap());
    let bot = socket.until("ready")["bot"].as_i64().unwrap();
    (socket, bot)
}

pub fn answer(socket: &Socket, turn: &Value, direction: i64) {
    socket.send(json!({ "type": "move", "id": turn["id"], "direction": direction }));
}

pub struct Connected {
    pub process: Child,
    pub bot: i64,
    pub token: Value,
    folder: Folder,
}

impl Connected {
    pub fn start(owner: &Caller, bot: &str) -> Self {
        let token = owner.post("/api/tokens/create", &[("name", "Remote"), ("scope", "bots")]).ok();
        let folder = Folder::with(&[]);
        let output = File::create(folder.path("output")).unwrap();
        let process = Command::new(KOB)
            .args(["connect", bot, "--title", "At home", "--server", &owner.url("")])
            .env("KOB_TOKEN", token["token"].as_str().unwrap())
            .stdin(Stdio::null())
            .stderr(output.try_clone().unwrap())
            .stdout(output)
            .spawn()
            .unwrap();
        let mut connected = Self { process, bot: 0, token, folder };
        let output = connected.until_it_prints("is online", 1);
        connected.bot =
            output.split("/bots/").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
        connected
    }

    /// Gives all that it has printed.
    #[track_caller]
    pub fn until_it_prints(&self, text: &str, times: usize) -> String {
        eventually(text, || {
            Some(self.folder.read("output")).filter(|output| output.matches(text).count() >= times)
        })
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        eventually("kob connect to end", || self.process.try_wait().unwrap()).code()
    }
}

impl Drop for Connected {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
        if std::thread::panicking() {
            eprintln!("kob connect printed:\n{}", self.folder.read("output"));
        }
    }
}
