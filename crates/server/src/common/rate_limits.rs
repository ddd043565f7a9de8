//! How often each costly thing may be done. docs/limits.md has the same figures.

use std::{
    hash::Hash,
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    sync::atomic::{AtomicU32, Ordering},
};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};
use kob_protocol::{ApiError, ErrorCode};

use super::ServerResult;

// A whole school may be behind one address, so the first two are generous.
pub const REGISTRATIONS: Allowance = Allowance::new(240, 10);
pub const SIGN_INS: Allowance = Allowance::new(300, 60);
pub const PASSWORD_GUESSES: Allowance = Allowance::new(20, 10);
pub const SAVES: Allowance = Allowance::new(200, 60);
pub const GAME_REQUESTS: Allowance = Allowance::new(120, 30);
pub const BOT_CONNECTIONS: Allowance = Allowance::new(120, 30);
pub const EXPORTS: Allowance = Allowance::new(5, 1);

/// Idle keys are forgotten once in this many checks.
const SWEEP_EVERY: u32 = 4096;

/// So many at once, and then so many a minute.
#[derive(Clone, Copy)]
pub struct Allowance(Quota);

impl Allowance {
    const fn new(burst: u32, per_minute: u32) -> Self {
        let burst = NonZeroU32::new(burst).expect("a burst is at least 1");
        let per_minute = NonZeroU32::new(per_minute).expect("a rate is at least 1");
        Self(Quota::per_minute(per_minute).allow_burst(burst))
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

/// An allowance for each key, such as each user.
pub struct RateLimit<K: Clone + Eq + Hash> {
    limiter: DefaultKeyedRateLimiter<K>,
    checks: AtomicU32,
}

impl<K: Clone + Eq + Hash> RateLimit<K> {
    pub fn new(Allowance(quota): Allowance) -> Self {
        Self { limiter: RateLimiter::keyed(quota), checks: AtomicU32::new(0) }
    }

    pub fn spend(&self, key: K) -> ServerResult<()> {
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(SWEEP_EVERY) {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(&key).map_err(|until| {
            let wait = until.wait_time_from(self.limiter.clock().now());
            let retry_after = Some(wait.as_secs() as u32 + 1);
            ApiError { retry_after, ..ErrorCode::TooFast.into() }.into()
        })
    }
}
