//! The weighted choice behind both weather and species.

/// The candidate that `roll`, from 0 to 1, lands on when their weights are laid end to end.
///
/// Filter the candidates first: those that are left share the whole range. With no weight above
/// zero there is no choice, and the caller falls back to its default.
#[inline]
pub fn pick<T>(candidates: impl Iterator<Item = (T, f32)> + Clone, roll: f32) -> Option<T> {
    let weighted = candidates.filter(|&(_, weight)| weight > 0.0);
    let total: f32 = weighted.clone().map(|(_, weight)| weight).sum();
    let (mut reached, mut chosen) = (0.0, None);
    for (candidate, weight) in weighted {
        chosen = Some(candidate);
        reached += weight;
        if roll * total < reached {
            break;
        }
    }
    chosen
}
