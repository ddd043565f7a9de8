//! A rating: as it stands, and over time.

use kob_protocol::{RatingPoint, Standing};

use crate::ui::prelude::*;

#[component]
pub fn Rating(standing: Standing) -> impl IntoView {
    let i18n = use_i18n();
    view! {
        {standing.rating}
        {standing.provisional.then(|| view! { <abbr title=t!(i18n, ladder.provisional)>"?"</abbr> })}
    }
}

#[component]
pub fn StandingFacts(standing: Standing, #[prop(default = true)] is_ranked: bool) -> impl IntoView {
    let i18n = use_i18n();
    let is_ranked = is_ranked && standing.rank > 0;
    view! {
        <dl class="facts standing">
            {is_ranked.then(|| view! { <div><dt>{t!(i18n, site.rank)}</dt><dd class="rank">{standing.rank}</dd></div> })}
            <div><dt>{t!(i18n, site.rating)}</dt><dd><Rating standing /></dd></div>
            <div><dt>{t!(i18n, site.wins)}</dt><dd>{standing.results.wins}</dd></div>
            <div><dt>{t!(i18n, site.draws)}</dt><dd>{standing.results.draws}</dd></div>
            <div><dt>{t!(i18n, site.losses)}</dt><dd>{standing.results.losses}</dd></div>
        </dl>
    }
}

/// A step for each game, with a line where a new version came in.
#[component]
pub fn RatingChart(points: Vec<RatingPoint>) -> impl IntoView {
    let i18n = use_i18n();
    let ratings = || points.iter().map(|point| point.rating);
    let low = ratings().min()?.div_euclid(50) * 50;
    let high = (ratings().max()?.div_euclid(50) + 1) * 50;
    let games = points.len().checked_sub(1).filter(|&games| games > 0)?;
    let line: String =
        ratings().enumerate().map(|(game, rating)| format!("{game},{} ", high - rating)).collect();
    // The games at which a version came in.
    let starts =
        (0..games).filter(|&game| game == 0 || points[game].version != points[game + 1].version);
    let versions = starts.filter_map(|game| {
        let version = points[game + 1].version?;
        let across = 100.0 * game as f64 / games as f64;
        let x = format!("{across:.1}%");
        Some(view! {
            <line x1=x.clone() x2=x.clone() y2="100%" />
            <text class="version" x=x dx="4" y="14">{format!("v{version}")}</text>
        })
    });
    Some(view! {
        <figure class="chart">
            <div class="scale"><span>{high}</span><span>{low}</span></div>
            <div class="plot">
                <svg viewBox=format!("0 0 {games} {}", high - low) preserveAspectRatio="none" aria-hidden="true"><polyline points=line /></svg>
                <svg class="versions">{versions.collect_view()}</svg>
            </div>
            <figcaption>{move || t_string!(i18n, ladder.chart, games)}</figcaption>
        </figure>
    })
}
