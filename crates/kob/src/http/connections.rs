//! How many connections are open, in all and from each address.
//!
//! At a limit, a newcomer takes the place of the connection that has gone longest without beginning a
//! request. So stalled connections shut nobody out, not even others behind the same router. A WebSocket
//! never gives way.

use std::{
    collections::{BTreeMap, HashMap},
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use ipnet::IpNet;
use kob_server::common::rate_limits::Network;
use tokio::sync::Notify;

/// One address may have this part of the total.
const ADDRESS_SHARE: usize = 3;

#[derive(Clone)]
pub struct ConnectionLimiter {
    limit: usize,
    /// They speak for many people, so only the total limits them.
    proxies: Arc<[IpNet]>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    total: usize,
    networks: HashMap<Network, Open>,
    /// Counts connections and requests, to put them in order.
    clock: u64,
}

#[derive(Default)]
struct Open {
    sockets: usize,
    /// The other connections, by when each was opened or last began a request.
    plain: BTreeMap<u64, Arc<Notify>>,
}

/// A connection's place. Dropping it gives that up.
pub struct ConnectionSlot {
    connections: ConnectionLimiter,
    network: Network,
    evicted: Arc<Notify>,
    role: Mutex<Role>,
}

#[derive(Clone, Copy)]
enum Role {
    Plain { last_used: u64 },
    Socket,
}

impl ConnectionLimiter {
    pub fn new(limit: usize, proxies: &[IpNet]) -> Self {
        Self { limit, proxies: proxies.into(), state: Arc::default() }
    }

    /// `None` if every connection that could make room is a WebSocket.
    pub fn admit(&self, address: IpAddr) -> Option<ConnectionSlot> {
        let address = address.to_canonical();
        let network = Network::from(address);
        let is_proxy =
            address.is_loopback() || self.proxies.iter().any(|proxy| proxy.contains(&address));
        let mut state = lock(&self.state);
        let own = state.networks.get(&network).map_or(0, Open::count);
        if !is_proxy && own >= self.limit.div_ceil(ADDRESS_SHARE) {
            state.evict_from(network)?;
        } else if state.total >= self.limit {
            let (&busiest, _) = state.networks.iter().max_by_key(|(_, open)| open.plain.len())?;
            state.evict_from(busiest)?;
        }
        let evicted = Arc::<Notify>::default();
        state.total += 1;
        let role = Mutex::new(state.put_last(network, evicted.clone()));
        Some(ConnectionSlot { connections: self.clone(), network, evicted, role })
    }
}

impl Open {
    fn count(&self) -> usize {
        self.sockets + self.plain.len()
    }
}

impl State {
    fn put_last(&mut self, network: Network, evicted: Arc<Notify>) -> Role {
        self.clock += 1;
        self.networks.entry(network).or_default().plain.insert(self.clock, evicted);
        Role::Plain { last_used: self.clock }
    }

    /// `None` if it has been evicted.
    fn take(&mut self, network: Network, role: Role) -> Option<()> {
        let open = self.networks.get_mut(&network)?;
        match role {
            Role::Plain { last_used } => drop(open.plain.remove(&last_used)?),
            Role::Socket => open.sockets -= 1,
        }
        if open.count() == 0 {
            self.networks.remove(&network);
        }
        Some(())
    }

    fn evict_from(&mut self, network: Network) -> Option<()> {
        let (&last_used, evicted) = self.networks.get(&network)?.plain.first_key_value()?;
        evicted.notify_one();
        self.total -= 1;
        self.take(network, Role::Plain { last_used })
    }
}

impl ConnectionSlot {
    /// Finishes when the connection must close, to make room.
    pub async fn evicted(&self) {
        self.evicted.notified().await;
    }

    pub fn note_request(&self) {
        let mut state = lock(&self.connections.state);
        let mut role = lock(&self.role);
        if state.take(self.network, *role).is_some() {
            *role = state.put_last(self.network, self.evicted.clone());
        }
    }

    /// Returns false if it has been evicted already.
    pub fn become_a_socket(&self) -> bool {
        let mut state = lock(&self.connections.state);
        let mut role = lock(&self.role);
        let has_its_place = state.take(self.network, *role).is_some();
        if has_its_place {
            state.networks.entry(self.network).or_default().sockets += 1;
            *role = Role::Socket;
        }
        has_its_place
    }
}

impl Drop for ConnectionSlot {
    fn drop(&mut self) {
        let mut state = lock(&self.connections.state);
        if state.take(self.network, *lock(&self.role)).is_some() {
            state.total -= 1;
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    fn open(connections: &ConnectionLimiter, address: &str, count: usize) -> Vec<ConnectionSlot> {
        (0..count).filter_map(|_| connections.admit(address.parse().unwrap())).collect()
    }

    fn evicted(places: &[ConnectionSlot]) -> Vec<usize> {
        (0..places.len())
            .filter(|&index| places[index].evicted().now_or_never().is_some())
            .collect()
    }

    #[test]
    fn an_address_at_its_limit_loses_its_own_stalest_connection() {
        let connections = ConnectionLimiter::new(9, &[]);
        let others = open(&connections, "192.0.2.1", 1);
        let school = open(&connections, "192.0.2.2", 3);
        school[0].note_request();
        let _newcomer = open(&connections, "192.0.2.2", 1);
        assert_eq!((evicted(&others), evicted(&school)), (vec![], vec![1]));
    }

    #[test]
    fn sockets_never_give_way_and_one_address_cannot_fill_the_server_with_them() {
        let connections = ConnectionLimiter::new(9, &[]);
        let mut sockets = open(&connections, "2001:db8::1", 3);
        assert!(sockets.iter().all(ConnectionSlot::become_a_socket));
        assert!(open(&connections, "2001:db8::2", 1).is_empty());
        assert_eq!(open(&connections, "192.0.2.1", 1).len(), 1);
        sockets.pop();
        assert_eq!(open(&connections, "2001:db8::2", 1).len(), 1);
    }

    #[test]
    fn a_proxy_may_use_the_total_and_then_the_busiest_address_gives_way() {
        let connections = ConnectionLimiter::new(9, &["10.0.0.0/8".parse().unwrap()]);
        let direct = open(&connections, "192.0.2.1", 1);
        let proxied = open(&connections, "10.0.0.1", 8);
        assert!(evicted(&proxied).is_empty());
        let newcomer = open(&connections, "192.0.2.2", 1);
        assert_eq!((evicted(&direct), evicted(&proxied)), (vec![], vec![0]));
        assert!(!proxied[0].become_a_socket());

        drop((direct, proxied, newcomer));
        let state = lock(&connections.state);
        assert_eq!((state.total, state.networks.len()), (0, 0));
    }
}
