//! Guesses what an author meant by a name that does not exist.

pub struct Guess {
    pub name: String,
    /// No other name is as near.
    pub is_alone: bool,
}

/// The known name nearest to `written`, if one is near enough. A function's name ends in `()`.
/// Letter case, underscores and brackets count for nothing, so `safeMoves` finds `safe_moves()`.
pub fn nearest(written: &str, known: impl Iterator<Item = String>) -> Option<Guess> {
    let letters = |name: &str| name.bytes().filter(|byte| !b"_()".contains(byte)).count();
    let normalised = |name: &str| name.to_lowercase().replace(['_', '(', ')'], "");
    let wanted = normalised(written);
    let most_edits = (wanted.len() / 3).min(3);
    let scored = known.filter(|name| name != written).filter_map(|name| {
        if letters(&name).abs_diff(wanted.len()) > most_edits {
            return None;
        }
        let edits = strsim::osa_distance(&wanted, &normalised(&name));
        // Of two as near, a function is preferred for a call, and a property for a property.
        let is_other_kind = name.ends_with(')') != written.ends_with(')');
        (edits <= most_edits).then_some(((edits, is_other_kind), name))
    });
    let near: Vec<_> = scored.collect();
    let (score, name) = near.iter().min()?;
    let is_alone = near.iter().all(|other| other.0 != *score || other.1 == *name);
    Some(Guess { name: name.clone(), is_alone })
}
