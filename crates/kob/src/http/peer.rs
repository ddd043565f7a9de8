//! Where a request came from. Only a trusted proxy is believed about that.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

#[derive(Clone, Copy)]
pub struct Peer {
    pub address: IpAddr,
    pub uses_https: bool,
}

impl Peer {
    pub fn of(connection: SocketAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
        let is_trusted = |address: IpAddr| proxies.iter().any(|proxy| proxy.contains(&address));
        let listed = |name| {
            let lines =
                headers.get_all(name).into_iter().map(|line| line.to_str().unwrap_or_default());
            lines.flat_map(|line| line.split(',')).map(str::trim)
        };
        let mut address = connection.ip().to_canonical();
        let uses_https = is_trusted(address)
            && listed("x-forwarded-proto")
                .next()
                .is_some_and(|scheme| scheme.eq_ignore_ascii_case("https"));
        // Each proxy adds to the end. What comes before the first stranger is that stranger's word.
        let mut hops = listed("x-forwarded-for").rev().map_while(read_address);
        while is_trusted(address)
            && let Some(earlier) = hops.next()
        {
            address = earlier.to_canonical();
        }
        Self { address, uses_https }
    }
}

/// Some proxies add the port.
fn read_address(text: &str) -> Option<IpAddr> {
    text.parse().or_else(|_| text.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_are_believed() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        for (connection, forwarded, believed) in [
            ("192.0.2.1:9", "192.0.2.7", "192.0.2.1"),
            ("10.0.0.1:9", "192.0.2.7", "192.0.2.7"),
            ("[::ffff:10.0.0.1]:9", "192.0.2.7:4711", "192.0.2.7"),
            ("10.0.0.1:9", "192.0.2.66, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
            ("10.0.0.1:9", "192.0.2.66, unknown", "10.0.0.1"),
        ] {
            let headers = HeaderMap::from_iter([(
                "x-forwarded-for".parse().unwrap(),
                forwarded.parse().unwrap(),
            )]);
            let peer = Peer::of(connection.parse().unwrap(), &headers, &proxies);
            assert_eq!(peer.address.to_string(), believed, "{forwarded}");
        }
    }
}
