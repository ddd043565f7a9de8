//! Remote bots, while parts of a cluster come and go.

use crate::{
    site::tournaments::Tournament,
    support::{
        cluster::Cluster,
        remote::{answer, speak_as},
    },
};

#[test]
fn scheduled_games_wait_for_a_remote_bot_while_there_is_no_web_node() {
    let cluster = Cluster::with_timings("remote_turn=1500,remote_return=1500,remote_poll=50");
    let (_runner, _matchmaker) = (cluster.runner(), cluster.working_matchmaker());
    let mut node = cluster.node();
    let owner = node.user("owner");
    let (socket, bot) = speak_as(&owner, "Mine");
    let tournament = Tournament::new(&owner, &[("allows", "any"), ("house", "flood")]);
    tournament.enter(&owner, bot).ok();
    tournament.post(&owner, "start", &[]).ok();
    socket.until("turn");

    node.signal("-TERM");
    node.exit_status();
    // Longer than a turn and the time to return, together.
    std::thread::sleep(std::time::Duration::from_secs(4));
    node.restart();
    let (socket, _) = speak_as(&owner.at(&node), "Mine");
    let turn = socket.until("turn");
    // Into the border. A blue snake's line names its own corner first.
    let is_blue = turn["position"].as_str().unwrap().contains("#11#1#()#1#12#");
    answer(&socket, &turn, if is_blue { 3 } else { 1 });
    assert_eq!(socket.until("end")["reason"], "crash");
}
