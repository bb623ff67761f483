//! The shelters that are heard together, in a doorway or on the way from one into another.

use serde::{Deserialize, Serialize};

use crate::few::Few;
use crate::ids::ShelterId;

/// The two of a blend of zones, and two more that the listener is still leaving.
const MAX_SHELTERS: usize = 4;

/// How far the listener is inside each of a few shelters. The amounts add up to 1 at most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ShelterMix(Few<(ShelterId, f32), MAX_SHELTERS>);

impl ShelterMix {
    pub fn add(&mut self, shelter: ShelterId, amount: f32) {
        if let Some(known) = self.0.iter_mut().find(|known| known.0 == shelter) {
            known.1 += amount;
        } else if amount > 0.0 {
            // The faintest gives its share to the deepest, so that the total makes no step.
            let faintest = self.0.push_or_drop((shelter, amount), |part| part.1);
            if let Some(((_, share), deepest)) = faintest.zip(self.deepest()) {
                self.add(deepest, share);
            }
        }
    }

    /// `share` of the way to `next`.
    pub fn towards(&self, next: &Self, share: f32) -> Self {
        let mut mix = Self::default();
        next.parts().for_each(|(shelter, amount)| mix.add(shelter, amount * share));
        self.parts().for_each(|(shelter, amount)| mix.add(shelter, amount * (1.0 - share)));
        mix
    }

    pub fn parts(&self) -> impl Iterator<Item = (ShelterId, f32)> + Clone {
        self.0.iter().copied()
    }

    /// How far the listener is out of the open air, from 0 to 1.
    pub fn amount(&self) -> f32 {
        self.parts().fold(0.0, |sum, part| sum + part.1).min(1.0)
    }

    /// The shelter that the listener is most in.
    pub fn deepest(&self) -> Option<ShelterId> {
        self.parts().max_by(|one, other| one.1.total_cmp(&other.1)).map(|part| part.0)
    }
}
