//! Properties of whole tournaments, played with seeded results.

use std::collections::{HashMap, HashSet};

use kob_protocol::{EntrantId, Format, House, Player};
use kob_rules::{Dice, GameResult, Seat, Seed};

use super::{Entrant, Match, Plan, as_known_before, standings};

/// Each entrant's id is its seed.
pub fn field(count: usize) -> Vec<Entrant> {
    let entrant = |seed| Entrant {
        id: EntrantId(seed),
        player: Player::default(),
        username: None,
        game_seconds: 0.0,
        is_removed: false,
    };
    (1..=count as i64).map(entrant).collect()
}

pub fn plan(format: Format) -> Plan {
    Plan { format, games_per_pairing: 2, swiss_rounds: None }
}

pub fn toss(seed: u64) -> impl FnMut(&Match) -> GameResult {
    let mut dice = Dice::for_turn(Seed::from_bits(seed), Seat::A, 0);
    move |_| [GameResult::Win, GameResult::Draw, GameResult::Loss][dice.below(3) as usize]
}

pub fn play(
    plan: Plan,
    entrants: &[Entrant],
    mut result: impl FnMut(&Match) -> GameResult,
) -> Vec<Match> {
    let mut played = Vec::new();
    while play_round(plan, entrants, &mut played, &mut result) {}
    played
}

/// False if there was none left.
fn play_round(
    plan: Plan,
    entrants: &[Entrant],
    played: &mut Vec<Match>,
    result: &mut impl FnMut(&Match) -> GameResult,
) -> bool {
    let round = plan.next_round(entrants, played);
    let has_matches = !round.is_empty();
    for mut each in round {
        while !each.is_over() {
            let result = result(&each);
            plan.add_game(&mut each, result);
        }
        played.push(each);
    }
    has_matches
}

fn sizes() -> impl Iterator<Item = usize> {
    (2..=40).chain([127, 1023, 1024])
}

fn assert_no_two_meet_twice(matches: &[Match]) {
    let pair = |each: &Match| (each.sides().min(), each.sides().max());
    assert_eq!(matches.iter().map(pair).collect::<HashSet<_>>().len(), matches.len());
}

#[test]
fn a_round_robin_pairs_all_and_a_gauntlet_only_users_with_house_bots() {
    let mut entrants = field(5);
    entrants[..2].iter_mut().for_each(|entrant| entrant.player = Player::house(House::Random));
    for (format, count) in [(Format::RoundRobin, 10), (Format::Gauntlet, 6)] {
        assert_eq!(play(plan(format), &entrants, toss(0)).len(), count);
        assert_eq!(plan(format).games(&entrants), 2 * count as i32);
    }
}

#[test]
fn a_lone_entrant_has_no_match_in_any_format() {
    for format in [Format::RoundRobin, Format::Gauntlet, Format::Knockout, Format::Swiss] {
        for entrants in [field(0), field(1)] {
            assert_eq!(plan(format).next_round(&entrants, &[]), []);
            assert_eq!(plan(format).games(&entrants), 0);
        }
    }
}

#[test]
fn a_knockout_gives_byes_to_the_top_seeds_and_leaves_one_unbeaten() {
    for count in sizes() {
        let (plan, entrants) = (plan(Format::Knockout), field(count));
        let matches = play(plan, &entrants, toss(count as u64));
        assert_no_two_meet_twice(&matches);
        let mut byes: Vec<_> = matches
            .iter()
            .filter(|each| each.is_bye())
            .map(|each| (each.round, each.first.0))
            .collect();
        byes.sort_unstable();
        let spare_places = (count.next_power_of_two() - count) as i64;
        assert_eq!(byes, (1..=spare_places).map(|seed| (1, seed)).collect::<Vec<_>>());
        assert_eq!(2 * (matches.len() - byes.len()) as i32, plan.games(&entrants));

        let placings = standings(plan.format, &entrants, &matches);
        let losers: HashSet<_> =
            matches.iter().filter_map(|each| each.loser(plan.format)).collect();
        assert!(losers.len() == count - 1 && !losers.contains(&placings[0].id));
        for (placing, place) in placings.iter().zip(1usize..) {
            let shared = if place <= 4 { place } else { place.next_power_of_two() / 2 + 1 };
            assert_eq!(placing.rank, shared, "{count} entrants");
        }
    }
}

#[test]
fn a_tie_plays_five_more_pairs_and_then_the_higher_seed_goes_on() {
    for count in sizes() {
        let entrants = field(count);
        let matches = play(plan(Format::Knockout), &entrants, |_| GameResult::Draw);
        assert!(matches.iter().all(|each| each.is_bye() || each.results.draws == 12));
        let placings = standings(Format::Knockout, &entrants, &matches);
        assert!(placings.iter().zip(1..).all(|(placing, seed)| placing.id.0 == seed));
    }
}

#[test]
fn a_tie_ends_with_the_first_pair_that_is_not_level() {
    let level_for_four_games =
        |each: &Match| if each.results.games() == 4 { GameResult::Loss } else { GameResult::Draw };
    let matches = play(plan(Format::Knockout), &field(2), level_for_four_games);
    assert_eq!((matches[0].games, matches[0].winner(Format::Knockout)), (6, Some(EntrantId(2))));
}

#[test]
fn a_swiss_plays_all_of_its_rounds_with_no_repeat_and_no_second_bye() {
    for count in sizes() {
        for seed in 0..if count <= 12 { 200 } else { 2 } {
            let swiss_rounds = (seed % 2 == 0).then_some(20);
            let (plan, entrants) = (Plan { swiss_rounds, ..plan(Format::Swiss) }, field(count));
            let matches = play(plan, &entrants, toss(seed));
            assert_no_two_meet_twice(&matches);
            let rounds: Vec<_> = matches.chunk_by(|one, other| one.round == other.round).collect();
            assert_eq!(rounds.len() as i32, plan.rounds(count), "{count} entrants, seed {seed}");
            for round in rounds {
                assert_eq!(round.len(), count.div_ceil(2));
                assert_eq!(
                    round.iter().flat_map(Match::sides).collect::<HashSet<_>>().len(),
                    count
                );
            }
        }
    }
}

#[test]
fn a_swiss_pairs_like_scores_and_gives_the_bye_to_the_lowest() {
    let (plan, entrants) = (plan(Format::Swiss), field(129));
    let matches = play(plan, &entrants, toss(3));
    assert_eq!((matches[0].first.0, matches[0].second), (1, Some(EntrantId(65))));
    for round in 2..=plan.rounds(entrants.len()) {
        let (before, rest) = matches.split_at(matches.partition_point(|each| each.round < round));
        let points: HashMap<_, _> = standings(plan.format, &entrants, before)
            .iter()
            .map(|row| (row.id, row.points))
            .collect();
        let had_bye = |id| before.iter().any(|each| each.is_bye() && each.first == id);
        let mut unlike = 0;
        for each in rest.iter().filter(|each| each.round == round) {
            match each.second {
                Some(second) => unlike += usize::from(points[&second] != points[&each.first]),
                None => assert!(
                    points.iter().all(|(&id, &other)| had_bye(id) || other >= points[&each.first])
                ),
            }
        }
        // One may have to move down from each score.
        assert!(unlike <= 2 * round as usize, "{unlike} in round {round}");
    }
}

#[test]
fn a_removed_entrant_plays_no_more_and_comes_last() {
    for format in [Format::Knockout, Format::Swiss] {
        for count in 3..=20 {
            let (mut entrants, mut matches) = (field(count), Vec::new());
            let mut higher_seed_wins = |_: &Match| GameResult::Win;
            play_round(plan(format), &entrants, &mut matches, &mut higher_seed_wins);
            entrants[0].is_removed = true;
            while play_round(plan(format), &entrants, &mut matches, &mut higher_seed_wins) {}

            let mut its_later = matches
                .iter()
                .filter(|each| each.round > 1 && each.sides().any(|side| side.0 == 1));
            assert!(
                its_later
                    .all(|each| each.results.games() == 0
                        && each.winner(format) != Some(EntrantId(1)))
            );
            let last = standings(format, &entrants, &matches).pop().unwrap();
            assert_eq!((last.id.0, last.rank), (1, count));
        }
    }
}

#[test]
fn what_is_known_before_a_match_depends_on_no_later_result() {
    for format in [Format::RoundRobin, Format::Knockout, Format::Swiss] {
        let entrants = field(13);
        let played = play(plan(format), &entrants, toss(4));
        for held in 0..played.len() as i32 {
            let (mut same, mut other) = (toss(4), toss(5));
            let otherwise = play(plan(format), &entrants, |each| {
                if each.number < held { same(each) } else { other(each) }
            });
            assert_eq!(as_known_before(held, &played, 2), as_known_before(held, &otherwise, 2));
        }
    }
}
