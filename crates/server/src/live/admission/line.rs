//! The games with bots that are being played, and those that wait for room. It has no clock.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use kob_protocol::{Opponent, PlaceInLine};
use kob_rules::PerSeat;
use tokio::sync::watch;

/// A bot whose turns take less than this never waits. Hundreds of them fit on one core.
const CHEAP: Duration = Duration::from_millis(5);
/// What a bot's turn is taken to cost until it has played one.
const UNKNOWN_COST: Duration = Duration::from_millis(100);
/// Games are admitted for as long as the cores can give each of them a turn in this time.
const LONGEST_ROUND: Duration = Duration::from_secs(5);
/// For estimates: a game lasts about this many turns, and a person takes about this long over one.
const USUAL_TURNS: u32 = 40;
const USUAL_TURN: Duration = Duration::from_secs(1);

type Bots = PerSeat<Option<Opponent>>;

/// Earlier tickets are smaller.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TicketId(u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Admitted,
    InLine(PlaceInLine),
}

pub struct Line {
    cores: usize,
    max_games: Option<usize>,
    /// The processor time of a bot's turn, as a moving average.
    costs: HashMap<Opponent, Duration>,
    playing: HashMap<TicketId, Bots>,
    waiting: BTreeMap<TicketId, (Bots, watch::Sender<Standing>)>,
    tickets_issued: u64,
}

impl Line {
    pub fn new(cores: usize, max_games: Option<usize>) -> Self {
        Self {
            cores,
            max_games,
            costs: HashMap::new(),
            playing: HashMap::new(),
            waiting: BTreeMap::new(),
            tickets_issued: 0,
        }
    }

    pub fn set_cores(&mut self, cores: usize) {
        self.cores = cores;
        self.review();
    }

    /// A game between two people is admitted at once, and counts for nothing.
    pub fn join(&mut self, bots: Bots) -> (TicketId, watch::Receiver<Standing>) {
        self.tickets_issued += 1;
        let id = TicketId(self.tickets_issued);
        let (sender, standing) = watch::channel(Standing::Admitted);
        if bots.a.is_some() || bots.b.is_some() {
            self.waiting.insert(id, (bots, sender));
            self.review();
        }
        (id, standing)
    }

    pub fn admit(&mut self, id: TicketId) {
        if let Some((bots, standing)) = self.waiting.remove(&id) {
            standing.send_replace(Standing::Admitted);
            self.playing.insert(id, bots);
        }
    }

    pub fn leave(&mut self, id: TicketId) {
        if self.playing.remove(&id).is_some() || self.waiting.remove(&id).is_some() {
            self.review();
        }
    }

    pub fn is_cheap(&self, bot: Opponent) -> bool {
        self.cost_of_bot(bot) < CHEAP
    }

    pub fn note_turn(&mut self, bot: Opponent, cpu: Duration) {
        let was_cheap = self.is_cheap(bot);
        self.costs.entry(bot).and_modify(|cost| *cost = (*cost * 3 + cpu) / 4).or_insert(cpu);
        if self.is_cheap(bot) && !was_cheap {
            self.review();
        }
    }

    /// Admits whom it can, and tells the rest where they stand.
    fn review(&mut self) {
        if self.waiting.is_empty() {
            return;
        }
        let capacity = LONGEST_ROUND * self.cores as u32;
        let mut load: Duration = self.playing.values().map(|&bots| self.cost(bots)).sum();
        let mut is_trying_a_bot = self.playing.values().any(|&bots| self.has_an_untried_bot(bots));
        let mut is_anyone_ahead = false;
        let tickets: Vec<_> = self.waiting.iter().map(|(&id, &(bots, _))| (id, bots)).collect();
        for (id, bots) in tickets {
            let cost = self.cost(bots);
            let fits = !is_anyone_ahead && (load.is_zero() || load + cost <= capacity);
            // Only playing shows whether a bot is cheap. So one at a time may pass, up to twice the load.
            let is_untried = self.has_an_untried_bot(bots);
            let may_be_tried = is_untried && !is_trying_a_bot && load < 2 * capacity;
            if self.has_a_place() && (cost.is_zero() || fits || may_be_tried) {
                self.admit(id);
                load += cost;
                is_trying_a_bot |= is_untried;
            } else {
                is_anyone_ahead = true;
            }
        }
        self.tell_places(load);
    }

    fn tell_places(&self, load: Duration) {
        let between_ends = self.time_between_ends(load);
        for (place, (_, sender)) in (1..).zip(self.waiting.values()) {
            let estimate_ms = between_ends.map(|time| (time * place).as_secs().max(1) * 1000);
            let standing = Standing::InLine(PlaceInLine { place, estimate_ms });
            sender.send_if_modified(|told| std::mem::replace(told, standing) != standing);
        }
    }

    fn has_a_place(&self) -> bool {
        self.cores > 0 && self.max_games.is_none_or(|max| self.playing.len() < max)
    }

    /// How often one of the games that are in the way should end. `None` without a runner.
    fn time_between_ends(&self, load: Duration) -> Option<Duration> {
        let round = load.checked_div(self.cores as u32)?.max(USUAL_TURN);
        let is_in_the_way = |bots: &&Bots| !self.has_a_place() || !self.cost(**bots).is_zero();
        let games = self.playing.values().filter(is_in_the_way).count();
        (round * USUAL_TURNS).checked_div(games as u32)
    }

    /// Whether it might be cheap: it has a bot that has not played, and none that is known to be expensive.
    fn has_an_untried_bot(&self, bots: Bots) -> bool {
        let costs = [bots.a, bots.b].into_iter().flatten().map(|bot| self.costs.get(&bot));
        costs.clone().any(|cost| cost.is_none()) && costs.flatten().all(|&cost| cost < CHEAP)
    }

    /// Of one turn of a game. Cheap bots count for nothing.
    fn cost(&self, bots: Bots) -> Duration {
        let costs = [bots.a, bots.b].into_iter().flatten().map(|bot| self.cost_of_bot(bot));
        costs.filter(|&cost| cost >= CHEAP).sum()
    }

    fn cost_of_bot(&self, bot: Opponent) -> Duration {
        self.costs.get(&bot).copied().unwrap_or(UNKNOWN_COST)
    }
}

#[cfg(test)]
mod tests {
    use kob_protocol::BotId;

    use super::*;

    const LIGHT: Opponent = Opponent::Bot(BotId(1));
    const HEAVY: Opponent = Opponent::Bot(BotId(2));

    /// Two cores, which have room for 20 games against `HEAVY`.
    fn line() -> Line {
        let mut line = Line::new(2, None);
        line.note_turn(LIGHT, Duration::from_millis(1));
        line.note_turn(HEAVY, Duration::from_millis(500));
        line
    }

    fn join(
        line: &mut Line,
        bot: Opponent,
        count: usize,
    ) -> Vec<(TicketId, watch::Receiver<Standing>)> {
        (0..count).map(|_| line.join(PerSeat::new(None, Some(bot)))).collect()
    }

    fn places(tickets: &[(TicketId, watch::Receiver<Standing>)]) -> Vec<u32> {
        let place = |(_, standing): &(_, watch::Receiver<_>)| match *standing.borrow() {
            Standing::Admitted => None,
            Standing::InLine(line) => Some(line.place),
        };
        tickets.iter().filter_map(place).collect()
    }

    #[test]
    fn expensive_games_wait_in_order_and_cheap_ones_pass_them() {
        let mut line = line();
        let heavy = join(&mut line, HEAVY, 23);
        assert_eq!(places(&heavy), [1, 2, 3]);
        assert!(places(&join(&mut line, LIGHT, 200)).is_empty());

        line.leave(heavy[0].0);
        assert!(places(&heavy[..21]).is_empty());
        assert_eq!(places(&heavy), [1, 2]);
        line.leave(heavy[21].0);
        assert_eq!(places(&heavy[22..]), [1]);
    }

    #[test]
    fn a_bot_that_has_never_played_is_tried_ahead_of_a_full_line() {
        const NEW: Opponent = Opponent::Bot(BotId(3));
        let mut line = line();
        let _heavy = join(&mut line, HEAVY, 23);
        let new = join(&mut line, NEW, 3);
        assert_eq!(places(&new), [4, 5]);
        line.note_turn(NEW, Duration::from_millis(1));
        assert!(places(&new).is_empty());
    }

    #[test]
    fn a_later_place_has_a_longer_estimate() {
        let mut line = line();
        let heavy = join(&mut line, HEAVY, 22);
        let in_line = |place, estimate_ms| Standing::InLine(PlaceInLine { place, estimate_ms });
        assert_eq!(*heavy[20].1.borrow(), in_line(1, Some(10_000)));
        assert_eq!(*heavy[21].1.borrow(), in_line(2, Some(20_000)));
        line.set_cores(0);
        assert_eq!(*heavy[20].1.borrow(), in_line(1, None));
    }

    #[test]
    fn a_crowd_behind_a_new_bot_is_let_in_once_it_proves_cheap() {
        let mut line = Line::new(2, None);
        let tickets = join(&mut line, LIGHT, 200);
        assert_eq!(places(&tickets).len(), 100);
        line.note_turn(LIGHT, Duration::from_millis(1));
        assert!(places(&tickets).is_empty());
    }

    #[test]
    fn without_a_runner_only_people_play() {
        let mut line = line();
        line.set_cores(0);
        let tickets = join(&mut line, LIGHT, 1);
        assert_eq!(places(&tickets), [1]);
        assert!(places(&[line.join(PerSeat::default())]).is_empty());
        line.set_cores(1);
        assert!(places(&tickets).is_empty());
    }
}
