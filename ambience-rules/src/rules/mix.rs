//! One sound's wish, where several situations each have a share in what is heard.

use super::{AUDIBLE_LEVEL, Wish};

/// The sums that the mixed wish is made from. The order in which wishes are added does not matter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WishMix {
    total_share: f32,
    /// The share of the situations in which it plays, and the sums of their weighted figures.
    playing_share: f32,
    level: f32,
    intensity: f32,
    /// The share of those that give no intensity.
    unstated_share: f32,
    /// What is said of it where it does not play.
    silent: Wish,
}

impl WishMix {
    pub fn add(&mut self, wish: Wish, share: f32) {
        self.total_share += share;
        match wish {
            Wish::Play { level, intensity } => {
                self.playing_share += share;
                self.level += level * share;
                match intensity {
                    Some(intensity) => self.intensity += intensity * share,
                    None => self.unstated_share += share,
                }
            }
            Wish::Masked { .. } if self.silent == Wish::None => self.silent = wish,
            _ => {}
        }
    }

    /// The sound fades with the share of the situations in which it plays.
    pub fn faded(&self) -> Wish {
        // Steeper than a line at first, so that two sounds that trade places leave no dip.
        let part = self.playing_share / self.total_share;
        let level = self.level / self.playing_share * part * (2.0 - part);
        if self.playing_share == 0.0 || level < AUDIBLE_LEVEL {
            return self.silent;
        }
        let intensity = (self.unstated_share == 0.0).then(|| self.intensity / self.playing_share);
        Wish::Play { level, intensity }
    }
}
