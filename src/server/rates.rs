//! How often each costly thing may be done. docs/limits.md has the same figures.

use std::{
    hash::Hash,
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    sync::atomic::{AtomicU32, Ordering},
};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};

use super::{Reply, tokens::Who};
use crate::protocol::{ApiError, ErrorCode, UserId};

const SWEEP_EVERY: u32 = 4096;

pub struct Rates {
    /// A whole school may be behind one address, so these two are generous.
    pub registrations: Rate<Network>,
    pub sign_ins: Rate<Network>,
    /// By address too, so that nobody can lock a user out from afar.
    pub guesses: Rate<(Network, UserId)>,
    pub saves: Rate<UserId>,
    pub games: Rate<Who>,
    pub exports: Rate<UserId>,
}

impl Default for Rates {
    fn default() -> Self {
        Self {
            registrations: Rate::new::<240, 10>(),
            sign_ins: Rate::new::<300, 60>(),
            guesses: Rate::new::<20, 10>(),
            saves: Rate::new::<200, 60>(),
            games: Rate::new::<120, 30>(),
            exports: Rate::new::<5, 1>(),
        }
    }
}

/// An IPv4 address, or the /64 that an IPv6 user has to themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Network(IpAddr);

impl From<IpAddr> for Network {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

pub struct Rate<K: Clone + Eq + Hash> {
    limiter: DefaultKeyedRateLimiter<K>,
    checks: AtomicU32,
}

impl<K: Clone + Eq + Hash> Rate<K> {
    fn new<const BURST: u32, const A_MINUTE: u32>() -> Self {
        let [burst, a_minute] =
            [BURST, A_MINUTE].map(|n| NonZeroU32::new(n).unwrap_or(NonZeroU32::MIN));
        let limiter = RateLimiter::keyed(Quota::per_minute(a_minute).allow_burst(burst));
        Self { limiter, checks: AtomicU32::new(0) }
    }

    pub fn spend(&self, key: K) -> Reply<()> {
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(SWEEP_EVERY) {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(&key).map_err(|until| {
            let wait = until.wait_time_from(self.limiter.clock().now());
            ApiError { retry_after: Some(wait.as_secs() as u32 + 1), ..ErrorCode::TooFast.into() }
        })
    }
}
