use crate::support::{
    command::Folder,
    server::{Server, execute_sql},
};

const SERVE: &str = "serve --listen 127.0.0.1:0";

#[test]
fn a_server_that_cannot_start_says_why_in_one_line() {
    let server = Server::start(&[]);
    let folder = Folder::with(&[("file", &"no database ".repeat(99))]);
    folder
        .kob(&format!("serve --listen {}", server.address))
        .failed_in_one_line("cannot listen on");
    server.kob(SERVE).failed_in_one_line("a running server is using");
    for (flags, cause) in [
        ("--data file/data", "cannot create the data folder"),
        // Not even root may write there.
        #[cfg(target_os = "linux")]
        ("--data /proc", "cannot write in the folder /proc"),
        ("--database sqlite://file", "file is not a database"),
        ("--database mysql://host", "must be a sqlite:// or postgres:// URL"),
        ("--database postgres://me:hunter2@host:port", "not a valid URL"),
        ("--budget 5", "cannot be below"),
        ("--registration invite", "--invite-code"),
        ("--registration open --invite-code sesame", "lets anyone in"),
    ] {
        let ran = folder.kob(&format!("{SERVE} {flags}"));
        ran.failed_in_one_line(cause);
        assert!(!ran.err.contains("hunter2"));
    }
}

#[test]
fn a_database_from_a_newer_release_is_left_alone() {
    let mut server = Server::start(&[]);
    server.kob("backup before").succeeded();
    server.kill();
    let future = "INSERT INTO seaql_migrations VALUES ('m9999_future', 0)";
    server.execute_sql(future);
    execute_sql(&format!("sqlite://{}", server.folder.path("before").display()), future);
    for line in [SERVE, "user list", "restore before --replace"] {
        server.kob(line).failed_in_one_line("from a newer release");
    }
}

#[test]
fn a_command_in_the_wrong_folder_makes_no_site() {
    let folder = Folder::with(&[]);
    for line in ["user list", "backup copy"] {
        folder.kob(line).failed_in_one_line("there is no database at kob-data/kob.sqlite");
    }
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 0);
}
