//! When to try for the device again.

use std::time::Duration;

const FIRST_DELAY: Duration = Duration::from_millis(50);
const LONGEST_DELAY: Duration = Duration::from_secs(1);
/// A stream that ends sooner than this counts as a failure to open one.
const STEADY: Duration = Duration::from_secs(1);

/// The first try comes at once, since Windows and macOS end a stream when the default device or its
/// rate changes. Each further one waits twice as long as the last.
#[derive(Default)]
pub(super) struct Retries {
    next_delay: Duration,
}

impl Retries {
    /// How long to wait after a try whose stream lasted for `played`.
    pub fn delay_after(&mut self, played: Duration) -> Duration {
        let delay = if played >= STEADY { Duration::ZERO } else { self.next_delay };
        self.next_delay = (2 * delay).clamp(FIRST_DELAY, LONGEST_DELAY);
        delay
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, Retries};

    fn delays_ms<const N: usize>(played_ms: [u64; N]) -> [u128; N] {
        let mut retries = Retries::default();
        played_ms.map(|ms| retries.delay_after(Duration::from_millis(ms)).as_millis())
    }

    #[test]
    fn each_change_of_device_is_followed_at_once() {
        assert_eq!(delays_ms([200, 60_000, 0, 0, 1500, 1500]), [0, 0, 50, 100, 0, 0]);
    }

    #[test]
    fn a_device_that_is_gone_or_dies_as_it_opens_is_soon_tried_only_once_a_second() {
        for ms in [0, 20] {
            assert_eq!(delays_ms([ms; 8]), [0, 50, 100, 200, 400, 800, 1000, 1000]);
        }
    }
}
