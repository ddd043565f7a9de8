use kob_protocol::House;

pub fn house_code(bot: House) -> &'static str {
    match bot {
        House::Random => include_str!("house/random.rhai"),
        House::Flood => include_str!("house/flood.rhai"),
        House::Dfs => include_str!("house/dfs.rhai"),
        House::Strategist => include_str!("house/strategist.rhai"),
        House::King => include_str!("house/king.rhai"),
        House::Emperor => include_str!("house/emperor.rhai"),
    }
}
