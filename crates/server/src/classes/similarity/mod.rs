//! Finds submissions that are much alike. Likeness has innocent causes too, so this only says where a
//! teacher might look.

mod fingerprints;
mod pairs;

use std::collections::BTreeMap;

use kob_engine::house_code;
use kob_protocol::{
    AssignmentId, Author, BotKind, ComparedCode, ErrorCode, House, KnownCode, SimilarPair,
    SimilarityReport, SubmissionId,
};

use self::{
    fingerprints::Fingerprints,
    pairs::{PublicCode, compare_all},
};
use super::Classes;
use crate::{
    access::Actor,
    common::{ServerResult, require},
    lessons::exercises,
};

const PAIRS_LISTED: usize = 100;
/// 300 bots of the largest size, or 2,000 of 10 KiB.
const MOST_CODE_BYTES: usize = 20 << 20;

impl Classes {
    /// It compares the submission of each student that counts or, if none does, their latest.
    pub async fn similarity(
        &self,
        actor: &Actor,
        id: AssignmentId,
    ) -> ServerResult<SimilarityReport> {
        self.assignment_for_staff(actor, id).await?;
        let turn = self.turn_at_heavy_work().await?;
        let starter = self.store.assignment_texts(id).await?.starter;
        let mut authors = Vec::new();
        let mut codes = Vec::new();
        let mut bytes = 0;
        // These have no source here, so they are alike only if they are the same file.
        let mut compiled = BTreeMap::<String, Vec<Author>>::new();
        for mark in self.store.marks_of_assignment(id).await? {
            let Some(submission) = mark.counted.or(mark.latest) else { continue };
            let code = self.store.submitted_code(submission.id).await?;
            let author = Author {
                submission: submission.id,
                username: mark.username,
                real_name: mark.real_name,
            };
            if submission.bot.kind != BotKind::Rhai {
                compiled.entry(code).or_default().push(author);
                continue;
            }
            bytes += code.len();
            if bytes > MOST_CODE_BYTES {
                return Err(ErrorCode::TooMuchToCompare.into());
            }
            codes.push(code);
            authors.push(author);
        }
        turn.run(move || {
            let found = compare_all(codes, &public_code(&starter));
            let neighbours = compiled.values().flat_map(|same| same.array_windows::<2>());
            let identical: Vec<_> = neighbours
                .map(|authors| SimilarPair { authors: authors.clone(), percent: 100 })
                .collect();
            let count = identical.len() + found.pairs.len();
            let pairs = found.pairs.iter().map(|pair| SimilarPair {
                authors: pair.indexes.map(|index| authors[index].clone()),
                percent: pair.percent,
            });
            Ok(SimilarityReport {
                compared: authors.len() + compiled.values().map(Vec::len).sum::<usize>(),
                pairs: identical.into_iter().chain(pairs).take(PAIRS_LISTED).collect(),
                pairs_left_out: count.saturating_sub(PAIRS_LISTED),
                known: found
                    .known
                    .into_iter()
                    .map(|(index, known)| (authors[index].clone(), known))
                    .collect(),
            })
        })
        .await
    }

    pub async fn compare(
        &self,
        actor: &Actor,
        id: AssignmentId,
        submissions: [SubmissionId; 2],
    ) -> ServerResult<Vec<ComparedCode>> {
        self.assignment_for_staff(actor, id).await?;
        let mut codes = Vec::new();
        for submission in submissions {
            require(
                self.store.submission(submission).await?.1.assignment == id,
                ErrorCode::NotFound,
            )?;
            codes.push(self.store.submitted_code(submission).await?);
        }
        let starter = self.store.assignment_texts(id).await?.starter;
        let side_by_side = move || {
            let public = public_code(&starter);
            let own: Vec<_> =
                codes.iter().map(|code| public.discount(Fingerprints::of(code))).collect();
            let sides = codes.into_iter().enumerate().map(|(side, code)| ComparedCode {
                code,
                shared_lines: own[side].lines_shared_with(&own[1 - side]),
            });
            Ok(sides.collect())
        };
        self.turn_at_heavy_work().await?.run(side_by_side).await
    }
}

fn public_code(starter: &str) -> PublicCode {
    let lessons = exercises()
        .into_iter()
        .zip(1..)
        .map(|(exercise, number)| (KnownCode::Lesson(number), exercise.solution));
    let house = House::ALL.map(|house| (KnownCode::House(house), house_code(house)));
    PublicCode::new(&[starter, kob_protocol::STARTER_CODE], lessons.chain(house))
}
