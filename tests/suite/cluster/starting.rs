use std::thread;

use crate::support::{cluster::Cluster, command::Folder, server::Server, service::free_port};

#[test]
fn a_mistake_in_the_flags_is_named_and_no_password_is_repeated() {
    let cluster = Cluster::new();
    let folder = Folder::with(&[]);
    let nats = cluster.url();
    let database = &cluster.database;
    for (line, cause) in [
        (format!("serve --nats {nats}"), "a cluster needs --database postgres://"),
        (format!("serve --nats {nats} --workers 2"), "--workers is for kob runner"),
        (
            format!("runner --nats nats://me:hunter2@127.0.0.1:{}", free_port()),
            "cannot connect to NATS",
        ),
        ("runner --nats http://me:hunter2@127.0.0.1".to_owned(), "--nats must be URLs"),
        (format!("runner --nats {nats} --nats-creds absent"), "cannot use absent"),
        (format!("matchmaker --nats {nats} --database {database} --budget 5"), "cannot be below"),
    ] {
        let ran = folder.kob(&line.replacen("serve", "serve --listen 127.0.0.1:0", 1));
        ran.failed_in_one_line(cause);
        assert!(!ran.err.contains("hunter2"));
    }
    folder.kob("runner").failed(2, "--nats");
    folder.kob(&format!("matchmaker --nats {nats}")).failed(2, "--database");
    assert!(!folder.path("kob-data").exists());
}

#[test]
fn a_cluster_and_a_single_server_keep_each_other_out() {
    let cluster = Cluster::new();
    let mut single = Server::start_on(Some(cluster.database.clone()), &[], &[]);
    let matchmaker = single.kob(&format!("matchmaker --nats {}", cluster.url()));
    matchmaker.failed_in_one_line("a server without --nats");
    single.kob("backup copy").succeeded();
    single.kill();

    let _node = cluster.node();
    single.kob("serve --listen 127.0.0.1:0").failed_in_one_line("a running server is using");
    single.kob("restore copy --replace").failed_in_one_line("a running server is using");
}

#[test]
fn nodes_that_start_at_once_on_an_empty_database_make_one_site() {
    let cluster = Cluster::new();
    let nodes = thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| cluster.node())).map(|starting| starting.join().unwrap())
    });
    let user = nodes[0].user("first");
    for node in &nodes {
        assert_eq!(user.at(node).get("/api/rankings/bots").ok()["total"], 6);
    }
}
