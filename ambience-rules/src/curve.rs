//! A designer's curve: straight lines between points, level beyond the ends.

/// Points of (input, output) whose inputs rise. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve(Box<[(f32, f32)]>);

impl Curve {
    /// The curve through `points`, unless there is none or their inputs do not rise.
    pub fn new(points: Vec<(f32, f32)>) -> Option<Self> {
        let rises = points.windows(2).all(|pair| pair[0].0 < pair[1].0);
        (rises && !points.is_empty()).then(|| Self(points.into()))
    }

    /// The same output for every input.
    pub fn constant(output: f32) -> Self {
        Self(Box::new([(0.0, output)]))
    }

    /// The curve with its last point joined to its first, for an input that wraps at `turn`.
    pub(crate) fn around(self, turn: f32) -> Self {
        let (first, last) = (self.0[0], self.0[self.0.len() - 1]);
        let (before, after) = ((last.0 - turn, last.1), (first.0 + turn, first.1));
        Self::new([&[before], &self.0[..], &[after]].concat()).unwrap_or(self)
    }

    /// The output for `input`.
    #[inline]
    pub fn at(&self, input: f32) -> f32 {
        let Some(next) = self.0.iter().position(|&(x, _)| input < x) else {
            return self.0[self.0.len() - 1].1;
        };
        let ((x0, y0), (x1, y1)) = (self.0[next.saturating_sub(1)], self.0[next]);
        if next == 0 { y1 } else { y0 + (y1 - y0) * ((input - x0) / (x1 - x0)) }
    }

    /// The points.
    pub fn points(&self) -> &[(f32, f32)] {
        &self.0
    }
}
