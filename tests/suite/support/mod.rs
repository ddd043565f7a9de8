pub mod cluster;
pub mod command;
pub mod laps;
pub mod modules;
pub mod postgres;
pub mod relay;
pub mod remote;
pub mod server;
pub mod service;
pub mod socket;

/// The waits that tests sit through, cut short. A limit that a test has to stay within, such as a
/// turn's clock, is left long, so that a busy machine fails nothing. A test that waits for one of
/// those shortens it with [`server::timings`].
pub const TIMINGS: &str = "countdown=0,turn_pace=20,turn_clock=10000,store_retry=50,result_patience=300,\
    lobby_tick=100,matchmaker_tick=20,range_step=50,scheduler_pause=200,database_lease=2500,\
    runner_heartbeat=100,runner_silence=2000,runner_recovery=500,\
    relay_heartbeat=250,relay_silence=2000,relay_reconnect=50,\
    lobby_sync=250,reaper_tick=250,reaper_patience=2000,\
    leader_tick=100,leader_patience=500,leader_poll=500,nats_reconnect=50,nats_settling=1000";
